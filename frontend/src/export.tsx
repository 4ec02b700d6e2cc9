import "./shell/styles/index.css";
