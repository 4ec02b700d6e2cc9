import { useEffect, useRef, useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { announce } from "../../sdk/lib/announce";
import { api } from "../../sdk/lib/api";
import { useTask } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { ReportButton } from "../safety/ReportButton";
import { inChat } from "../safety/subjects";
import { Avatar } from "../../sdk/ui/Avatar";
import { Glyph } from "../../sdk/ui/Glyph";
import { Refusal } from "../../sdk/ui/states";
import { ReactionButtons, REACTIONS } from "./reactions";
import type { RoomContext } from "./context";
import { useDraft } from "./useDraft";
import { isOwn, useUnread } from "./useUnread";
import "./chat.css";

type Message = Wire["Message"];

const MAX_LENGTH = 300;
const POPUP_MS = 4_000;

export function Chat({ table }: { table: RoomContext }) {
  const { room, messages } = table;
  const { text: draft, edit, field } = useDraft(room.team ?? room.id);
  const writing = useTask();
  const reacting = useTask();
  const news = useNews(table);
  const list = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const unread = useUnread(table, list);
  const [lifted, setLifted] = useState(false);
  const post = (message: { text: string } | { reaction: string }) =>
    api.post(`rooms/${room.id}/chat`, message);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!draft.trim()) return;
    void writing.run(async () => {
      await post({ text: draft });
      // Whatever was typed while it was on its way is the start of the next message.
      edit((typed) => (typed.startsWith(draft) ? typed.slice(draft.length) : typed));
    });
  }

  // The list takes the focus, as the field would raise a phone's keyboard over what there is to read.
  useEffect(() => {
    if (lifted) list.current?.focus({ preventScroll: true });
  }, [lifted]);

  function lower() {
    setLifted(false);
    opener.current?.focus({ preventScroll: true });
  }

  return (
    <>
      <button
        ref={opener}
        type="button"
        class="button small chat-opener"
        aria-label={unread > 0 ? `Chat, ${unread} unread` : "Chat"}
        aria-expanded={lifted}
        data-unread={unread || undefined}
        onClick={() => setLifted(!lifted)}
      >
        Chat
      </button>
      <section
        class="panel chat"
        aria-labelledby="chat-title"
        data-lifted={lifted || undefined}
        onKeyDown={(press) => lifted && press.key === "Escape" && lower()}
      >
        <div class="panel-head">
          <h2 id="chat-title">Chat</h2>
          <ReactionButtons
            label="Quick reactions"
            onPress={(reaction) => reacting.run(() => post({ reaction }))}
          />
          {lifted && (
            <button
              type="button"
              class="button quiet round small"
              aria-label="Close the chat"
              onClick={lower}
            >
              <Glyph name="close" />
            </button>
          )}
        </div>
        <div ref={list} class="scroller" role="group" aria-label="Messages" tabIndex={0}>
          {!messages?.length && <p class="muted small">Only players can read this.</p>}
          <ol class="messages">
            {messages?.map((message) => (
              <li key={message.id} class="message">
                <Said message={message} />
                {message.text && !isOwn(message, room) && (
                  <ReportButton {...inChat(room.id, message)} label="Report this message" />
                )}
              </li>
            ))}
          </ol>
        </div>
        <p class="chat-quiet small" role="status">
          {room.quiet &&
            `No table talk ${room.gathering ? "here" : "until the game is over"}. You can still react.`}
        </p>
        <form class="chat-form" hidden={room.quiet} onSubmit={submit}>
          <input
            ref={field}
            class="input"
            aria-label="Message"
            placeholder="Say something…"
            autocomplete="off"
            maxLength={MAX_LENGTH}
            value={draft}
            onInput={(event) => edit(() => event.currentTarget.value)}
          />
          <button class="button moss round" aria-label="Send">
            <Glyph name="send" />
          </button>
        </form>
        <Refusal>{(room.quiet ? null : writing.error) ?? reacting.error}</Refusal>
        {news && (
          <p key={news.id} class="message chat-popup" aria-hidden="true">
            <Said message={news} />
          </p>
        )}
      </section>
    </>
  );
}

function Said({ message: { seat, name, text, reaction } }: { message: Message }) {
  return (
    <>
      <Avatar seat={seat} name={name} />
      <span>
        <bdi class="message-author">{name}</bdi>{" "}
        {reaction ? (
          <img src={REACTIONS[reaction].icon} alt={REACTIONS[reaction].label} />
        ) : (
          <bdi>{text}</bdi>
        )}
      </span>
    </>
  );
}

/** Someone else's message, for a moment after it arrives. It is also read out. */
function useNews({ messages, room }: RoomContext): Message | null {
  const [news, setNews] = useState<Message | null>(null);
  const seen = useRef<number | null>(null);

  useEffect(() => {
    if (!messages) return;
    // The first list is history, not news.
    const fresh = messages.filter((each) => each.id > (seen.current ?? Infinity) && !isOwn(each, room));
    seen.current = Math.max(seen.current ?? 0, messages.at(-1)?.id ?? 0);
    for (const { name, text, reaction } of fresh) {
      announce(`${isolated(name)} says: ${reaction ? REACTIONS[reaction].label : text}`);
    }
    setNews((shown) => fresh.at(-1) ?? messages.find(({ id }) => id === shown?.id) ?? null);
  }, [messages]);

  useEffect(() => {
    const timer = setTimeout(() => setNews(null), POPUP_MS);
    return () => clearTimeout(timer);
  }, [news?.id]);

  return news;
}
