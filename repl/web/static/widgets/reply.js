// Asking the server for something to show.

import { p } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useEffect, useState } from "../vendor/hooks.js";

/**
 * The last reply stays until the next one comes.
 * @template {string} T
 * @param {import("../core/socket.js").Socket} socket
 * @param {T} type
 * @param {object} [fields]
 * @param {unknown} [version] It asks again when this changes.
 * @returns {{reply: Reply<T> | null, notice: Child}} `notice` stands in while there is no reply.
 */
export function useReply(socket, type, fields = {}, version = null) {
  const [state, setState] = useState({ reply: /** @type {Reply<T> | null} */ (null), error: "" });
  useEffect(() => {
    let isWanted = true;
    socket.request(type, fields).then(
      (reply) => isWanted && setState({ reply, error: "" }),
      (failure) => isWanted && setState({ reply: null, error: failure.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [type, JSON.stringify(fields), version, socket.isOpen]);
  const notice = state.error ? p("fault", state.error) : p("detail", t("One moment…"));
  return { reply: state.reply, notice };
}
