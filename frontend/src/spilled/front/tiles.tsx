// The puzzle's one-press offers on the home page.
import basket from "icon:basket";
import boot from "icon:hiking-boot";
import seedling from "icon:seedling";
import fire from "icon:fire";
import sun from "icon:sun-with-face";
import { QuickTile, recall, startRoom } from "../../shell";
import { playDaily, useToday, type Today } from "../daily/today";
import { openLesson, useNextLesson } from "../trail/progress";
import { DIFFICULTIES } from "../words/labels";
import { capital } from "../words/names";

export function DailyTile() {
  const { data } = useToday();
  const over = data?.mine && data.mine.summary.status !== "playing";
  return (
    <QuickTile
      icon={sun}
      title="Today’s puzzle"
      note={data ? dailyNote(data) : "The same for everyone"}
      to={data && !over ? () => playDaily(data.date) : "/daily"}
    />
  );
}

function dailyNote({ mine, difficulty, streak }: Today): string {
  const days = streak?.current ? ` Streak: ${streak.current}.` : "";
  if (!mine) return (difficulty ? `${capital(difficulty)} today.` : "The same for everyone.") + days;
  const notes = {
    playing: "Carry on.",
    won: "Won!",
    lost: "See how others did.",
    closed: "See how others did.",
  };
  return notes[mine.summary.status] + days;
}

export function LessonTile() {
  const { lesson, number, total, loaded } = useNextLesson();
  if (loaded && !lesson)
    return <QuickTile icon={boot} title="The trail" note={`All ${total} lessons won`} to="/trail" />;
  return (
    <QuickTile
      icon={boot}
      title="Your next lesson"
      note={lesson ? `${number}. ${lesson.title}` : "One idea at a time"}
      to={lesson ? () => openLesson(lesson.slug) : "/trail"}
    />
  );
}

export function DealTile() {
  const { value, label } =
    DIFFICULTIES.find(({ value }) => value === recall("spilled.difficulty")) ?? DIFFICULTIES[0]!;
  const deal = () => startRoom("spilled", { difficulty: value });
  return (
    <QuickTile
      icon={basket}
      title="Deal a puzzle"
      note={`Spilled Mushrooms, ${label.toLowerCase()}`}
      to={deal}
    />
  );
}

export function PracticeTile() {
  return recall("spilled.taught") || recall("spilled.difficulty") ? (
    <QuickTile icon={fire} title="Endgame run" note="Harder and harder, until you miss" to="/run" />
  ) : (
    <QuickTile
      icon={seedling}
      title="Learn in a minute"
      note="Three guided days of the puzzle"
      to="/tutorial"
    />
  );
}
