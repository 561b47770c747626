// What the page says about a state.

export const COLOURS = ["red", "yellow"];
const MARKS = ["Rings", "Diamonds"];
const WISHES = { undo: "to undo their last move", rematch: "a rematch" };

export function subtitle({ columns, rows, connect, watchers, you }) {
  const audience = you === null ? "you are watching" : `${watchers} watching`;
  return `${columns}×${rows}, connect ${connect}${watchers ? ` · ${audience}` : ""}`;
}

export function aboutPlayer({ players, you }, seat) {
  if (seat === you) return "You";
  return players[seat].here ? MARKS[seat] : "Away";
}

// A heading, a detail and a tone. A screen reader reads them out whenever they change.
export function news(state) {
  const { players, you, offer, result, turn } = state;
  const away = players.find((player) => !player.here);
  if (offer && offer.from === you) {
    return ["Waiting for an answer", `You have asked for ${offer.kind === "undo" ? "an undo" : "a rematch"}.`];
  }
  if (offer) return [`${players[offer.from].name} asks`, `They would like ${WISHES[offer.kind]}.`, "accent"];
  if (result) return ending(state, away);
  if (away) return [absence(away), "The link leads back to their seat."];
  return turn === you ? ["Your move", lastMove(state), "accent"] : [`${players[turn].name} to move`, lastMove(state)];
}

function absence({ name, left }) {
  return `${name} ${left ? "has left" : "lost the connection"}`;
}

function lastMove({ moves, discs, players, you, connect }) {
  if (!moves.length) return `The first to get ${connect} in a line wins.`;
  const column = moves.at(-1), seat = discs[column].at(-1);
  return `${seat === you ? "You" : players[seat].name} played column ${column + 1}.`;
}

function ending(state, away) {
  const { players, you, result: { winner, resigned } } = state;
  const quitter = 1 - winner === you ? "You" : players[1 - winner].name;
  const detail = (resigned ? `${quitter} resigned.` : lastMove(state)) + (away ? ` ${absence(away)}.` : "");
  if (winner === null) return ["A draw", detail];
  return winner === you ? ["You win!", detail, "good"] : [`${players[winner].name} wins`, detail];
}
