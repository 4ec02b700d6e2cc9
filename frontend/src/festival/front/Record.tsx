import { Failure, Loading, useApi, type Wire } from "../../sdk";
import "../styles/start.css";

export default function Record() {
  const { data, error, reload } = useApi<Wire["FestivalRecord"]>("festival/record");
  if (error) return <Failure error={error} retry={reload} />;
  if (!data) return <Loading />;
  const figures = {
    Festivals: data.festivals,
    "Meals served": data.meals,
    "Games won": `${data.won} of ${data.won + data.lost}`,
    "Feast stars": data.stars,
  };
  return (
    <dl class="fest-record">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
