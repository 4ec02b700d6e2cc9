import snail from "icon:snail";
import {
  ApiError,
  CopyButton,
  enterRoom,
  Failure,
  Loading,
  Notice,
  Refusal,
  replayPath,
  shareUrl,
  TaskButton,
  useAddress,
  useApi,
  useTask,
  useTitle,
  visibility,
} from "../../sdk";
import { isPast } from "../daily/today";
import { dealName, dealPath, useFresh, type Challenge } from "../friends/links";
import { Rivals } from "../friends/Rivals";
import { Panorama } from "../front/Panorama";
import "./pages.css";

export default function Deal() {
  // Chat apps stick punctuation on a link, and change its case.
  const [code] = /[0-9a-f]{24}/.exec(useAddress().searchParams.get("code")?.toLowerCase() ?? "") ?? [];
  const { data, error, reload } = useApi<Challenge>(code ? `spilled/challenges/${code}` : null);
  useTitle("A deal from a friend");
  useFresh(reload, Boolean(data?.room));

  if (!code || (error instanceof ApiError && error.status === 404)) {
    return (
      <Notice icon={snail} title="That link leads to no deal" heading="h1">
        <p>It may have been cut short. Ask your friend to send it again.</p>
        <a href="/daily">Play today’s puzzle instead</a>
      </Notice>
    );
  }
  if (!data) return error ? <Failure error={error} retry={reload} /> : <Loading />;
  return (
    <div class="sp-poster panel">
      <Panorama />
      <div class="stack">{data.finished ? <Results link={data} /> : <Invitation link={data} />}</div>
    </div>
  );
}

function Invitation({ link }: { link: Challenge }) {
  const { code, sender, daily, places, room, rivals } = link;
  const task = useTask();
  const wanted = () => ({ visibility: visibility.value, archive: daily !== null && isPast(daily) });
  return (
    <>
      <h1>
        A deal from <bdi>{sender}</bdi>
      </h1>
      <p>
        <b>{dealName(link)}.</b> You get the very same cards, in a room of your own. Once you finish, you see
        the results of all who have played this link, and they see yours.
        {places && " Fill the other places with friends or bots."}
      </p>
      <div class="row">
        <TaskButton
          class="button primary large"
          task={task}
          work={() => enterRoom(`spilled/challenges/${code}`, wanted())}
        >
          {room ? "Carry on" : "Play this deal"}
        </TaskButton>
        {!room && <a href="/tutorial">New here? Learn the game first</a>}
      </div>
      <Refusal>{task.error}</Refusal>
      {rivals.length > 1 && <Rivals rivals={rivals} />}
    </>
  );
}

function Results({ link }: { link: Challenge }) {
  return (
    <>
      <h1>Same deal, side by side</h1>
      <p>
        <b>{dealName(link)}</b>, sent by <bdi>{link.sender}</bdi>.
        {link.rivals.length === 1 && " Nobody else has taken it up yet."}
      </p>
      <Rivals rivals={link.rivals} />
      <div class="row">
        <CopyButton text={shareUrl(dealPath(link.code))}>Copy link</CopyButton>
        {link.room && (
          <a class="button" href={replayPath(link.room)}>
            Replay your game
          </a>
        )}
      </div>
    </>
  );
}
