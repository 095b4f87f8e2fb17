// Sorting a board's sections into panels, and finding things on it.

/** @typedef {{key: string, main: Section, sections: Section[]}} Panel */
/** @typedef {{piece: Piece, kind: "place" | "icon" | "card"}} Found */
/**
 * @typedef {object} Contents
 * @property {Panel[]} before The table's own panels that come before the players'.
 * @property {Panel[]} players One for each seat that has any.
 * @property {Panel[]} after
 * @property {Panel[]} hands
 * @property {Panel[]} covered
 * @property {Map<string, Found>} things By id.
 * @property {Set<string>} secrets The declared names of the things that are covered.
 */

/** @type {WeakMap<Section[], Contents>} */
const cache = new WeakMap();

/**
 * @param {Span[]} spans
 * @returns {string}
 */
export function plain(spans) {
  return spans.map((span) => span.text).join("");
}

/**
 * @param {Section[]} sections
 * @returns {Generator<Found>} Every thing in them, with those that lie on others.
 */
export function* thingsIn(sections) {
  for (const { places, parts, rows } of sections) {
    for (const piece of places) yield* withContents({ piece, kind: "place" });
    yield* inParts([...parts, ...rows.flatMap((row) => row.cells.flatMap((cell) => cell.parts))]);
  }
}

/**
 * @param {Part[]} parts
 * @returns {Generator<Found>}
 */
function* inParts(parts) {
  for (const part of parts) {
    if (part.type !== "cards") continue;
    const kind = part.layout === "icon_row" ? "icon" : "card";
    for (const piece of part.pieces) yield* withContents({ piece, kind });
  }
}

/**
 * @param {Found} found
 * @returns {Generator<Found>}
 */
function* withContents(found) {
  yield found;
  yield* inParts(found.piece.parts);
}

/**
 * @param {Panel} panel
 * @returns {boolean}
 */
export function hasPlaces(panel) {
  return panel.sections.some((section) => section.places.length > 0);
}

/**
 * A section with no title carries on the last, and all of a player's open ones go together.
 * @param {Section[]} board
 * @returns {Panel[]}
 */
function panelsOf(board) {
  /** @type {Panel[]} */
  const panels = [];
  /** @type {Panel | undefined} */
  let last;
  for (const section of board) {
    const { owner, secrecy, title } = section;
    /** @type {(panel?: Panel) => boolean} */
    const isAlike = (panel) => panel?.main.owner === owner && panel.main.secrecy === secrecy;
    if (title.length || !isAlike(last)) {
      last = owner !== null && secrecy === "open_panel" ? panels.find(isAlike) : undefined;
    }
    if (!last) {
      const name = secrecy === "open_panel" && owner !== null ? `p${owner + 1}` : plain(title);
      const key = panels.some((panel) => panel.key === name) ? `${name}#${panels.length}` : name;
      last = { key, main: section, sections: [] };
      panels.push(last);
    }
    last.sections.push(section);
  }
  return panels;
}

/**
 * @param {Update | null} update
 * @returns {Contents}
 */
export function contentsOf(update) {
  const board = update?.board ?? [];
  const known = cache.get(board);
  if (known) return known;
  const panels = panelsOf(board);
  const open = panels.filter(({ main }) => main.secrecy === "open_panel");
  const players = open.filter(({ main }) => main.owner !== null);
  const first = players[0] ? open.indexOf(players[0]) : open.length;
  // Places and players are wanted in sight together, so what comes between them waits.
  const split = open.slice(0, first).findLastIndex(hasPlaces) + 1 || first;
  const covered = panels.filter(({ main }) => main.secrecy === "covered_panel");
  const secrets = [...thingsIn(covered.flatMap((panel) => panel.sections))];
  /** @type {Contents} */
  const contents = {
    before: open.slice(0, split),
    players,
    after: open.slice(split).filter(({ main }) => main.owner === null),
    hands: panels.filter(({ main }) => main.secrecy === "private_panel"),
    covered,
    things: new Map([...thingsIn(board)].map((found) => [found.piece.id, found])),
    secrets: new Set(secrets.map(({ piece }) => piece.face)),
  };
  cache.set(board, contents);
  return contents;
}

/**
 * While a seat has anything covered, so are the secret lines that name it or came with the deal.
 * @param {Line} line
 * @param {Update | null} update
 * @returns {boolean}
 */
export function isCovered(line, update) {
  const { covered, secrets } = contentsOf(update);
  if (!line.private || !covered.length) return false;
  return line.turn === 0 || line.text.some(({ card }) => card && secrets.has(card));
}
