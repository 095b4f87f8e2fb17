// Talk at the table.

import { pawn } from "../board/tokens.js";
import { classes, div, p, span } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button, form, textField } from "../widgets/controls.js";
import { Feed } from "../widgets/feed.js";

/** @returns {Child} */
export function Chat() {
  const session = useSession();
  const [draft, setDraft] = useState("");
  const { chat, room } = session;
  const last = chat.at(-1)?.number ?? 0;
  useEffect(() => {
    session.chatRead = last;
    session.changed();
  }, [last]);
  const say = async () => {
    if (!draft.trim()) return;
    setDraft("");
    if (!(await session.send("say", { text: draft.trim() }))) setDraft(draft);
  };
  const lines = chat.map(({ seat, name, text, is_event }) =>
    is_event
      ? p("event detail", text)
      : p(
          classes("said", seat === room.you.seat && "own"),
          span("person", seat !== null && pawn(seat), span("person-name", name)),
          span("", text),
        ),
  );
  return div(
    "chat",
    h(Feed, { label: t("Chat") }, lines),
    room.you.can_chat &&
      form(
        "buttons",
        say,
        textField(t("Say something"), draft, setDraft, { most: 300, isBare: true }),
        button(t("Send"), "submit", { icon: "send", class: "bare primary" }),
      ),
  );
}
