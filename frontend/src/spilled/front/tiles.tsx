// The puzzle's one-press offers on the home page.
import basket from "icon:basket";
import boot from "icon:hiking-boot";
import book from "icon:open-book";
import seedling from "icon:seedling";
import fire from "icon:fire";
import star from "icon:star";
import sun from "icon:sun-with-face";
import trophy from "icon:trophy";
import { capitalised, QuickTile, recall, type Starter } from "../../sdk";
import { playDaily, useToday, type Today } from "../daily/today";
import { openLesson, useNextLesson } from "../trail/progress";
import { DIFFICULTIES } from "../words/labels";

export function DailyTile() {
  const { data } = useToday();
  const status = data?.mine?.summary.status ?? "playing";
  const streak = data?.streak.current ?? 0;
  return (
    <QuickTile
      icon={status === "won" ? trophy : sun}
      tone="gold"
      title="Today’s puzzle"
      note={dailyNote(data)}
      badge={
        streak > 0 && (
          <>
            <img src={fire} alt="" /> {streak}-day streak
          </>
        )
      }
      to={data && status === "playing" ? () => playDaily(data.date) : "/daily"}
    />
  );
}

function dailyNote(today: Today | null): string {
  if (!today?.mine)
    return today?.difficulty ? `${capitalised(today.difficulty)}, the same for all` : "The same for all";
  const { status, day } = today.mine.summary;
  return {
    playing: `Carry on at day ${day}`,
    won: "Won! See how others did",
    lost: "Retry, or see how others did",
    closed: "See how others did",
  }[status];
}

export function LessonTile() {
  const { lesson, number, total, done } = useNextLesson();
  const finished = total > 0 && done === total;
  return (
    <QuickTile
      icon={boot}
      tone="blue"
      title={finished ? "The trail" : "Next lesson"}
      note={lesson ? `${number}. ${lesson.title}` : finished ? "Every lesson won" : "One idea at a time"}
      badge={
        done > 0 && (
          <>
            <img src={star} alt="" /> {done} of {total} won
          </>
        )
      }
      to={lesson ? () => openLesson(lesson.slug) : "/trail"}
    />
  );
}

export function DealTile({ start }: Starter) {
  const { value, label } =
    DIFFICULTIES.find(({ value }) => value === recall("spilled.difficulty")) ?? DIFFICULTIES[0]!;
  const deal = () => start("puzzle", { difficulty: value });
  return <QuickTile icon={basket} title="Deal a puzzle" note={`${label}, for you alone`} to={deal} />;
}

export function PracticeTile() {
  return recall("spilled.taught") || recall("spilled.difficulty") ? (
    <QuickTile icon={fire} title="Endgame run" note="Play until you miss" to="/run" />
  ) : (
    <QuickTile icon={seedling} title="New here?" note="Learn in a minute" to="/tutorial" />
  );
}

export const CardsTile = () => (
  <QuickTile icon={book} title="Cards" note="Every critter and area" to="/cards" />
);
