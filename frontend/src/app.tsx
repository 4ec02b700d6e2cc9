import "./shell/styles/index.css";
import "./games";
