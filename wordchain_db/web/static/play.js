// The game keeps only the chain so far. The server judges every word, so the rules are written once.

const { start, end, par, database, dictionary, address } = document.getElementById("game").dataset;
const [ladder, goal, move, input, status] = ["ladder", "goal", "move", "word", "status"].map((id) =>
  document.getElementById(id),
);

let chain = [start];
let hints = 0;
let queue = Promise.resolve();

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function row(word, previous = word) {
  const before = [...previous];
  const tiles = [...word].map((letter, place) =>
    element("span", letter === before[place] ? "tile" : "tile changed", letter),
  );
  const shown = element("span", "tiles", ...tiles);
  shown.setAttribute("aria-hidden", "true");
  return element("li", "", element("span", "spoken", word), shown);
}

function draw() {
  ladder.replaceChildren(...chain.map((word, step) => row(word, chain[step - 1])));
  goal.replaceChildren(row(end));
  goal.hidden = move.hidden = chain.at(-1) === end;
}

function say(message, mood = "") {
  status.className = `notice ${mood}`;
  status.textContent = message;
}

async function ask(route, fields) {
  const query = new URLSearchParams([["database", database], ["dictionary", dictionary], ...fields]);
  const response = await fetch(`${address}${route}?${query}`).catch(() => {
    throw new Error("The server cannot be reached. Try again.");
  });
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

async function play(word) {
  const verdict = await ask("/check.json", [...chain, word].map((link) => ["word", link]));
  if (!verdict.valid) {
    input.value ||= word;
    input.select();
    return say(verdict.problems.join(" "), "bad");
  }
  chain = verdict.words;
  draw();
  if (chain.at(-1) !== end) return say(`${chain.at(-1)} is a legal step. ${counted(verdict.steps, "step")} so far.`);
  const over = verdict.steps - Number(par);
  const help = hints ? `, with ${counted(hints, "hint")}` : "";
  say(`You reached ${end} in ${counted(verdict.steps, "step")}${help}: ${over ? `${over} over par` : "that is par"}.`, "won");
  status.tabIndex = -1;
  status.focus();
}

function undo() {
  if (chain.length === 1) return say("There is nothing to undo.");
  const taken = chain.pop();
  draw();
  say(`Took back ${taken}. You are at ${chain.at(-1)}.`);
}

async function hint() {
  const used = chain.slice(0, -1).map((word) => ["avoid", word]);
  const answer = await ask(".json", [["start", chain.at(-1)], ["end", end], ...used]);
  if (!answer.chain) return say("There is no way on from here without repeating a word. Undo a step.");
  hints += 1;
  say(`Try ${answer.chain[1]}. From here it takes ${counted(answer.steps, "more step")}.`);
}

// One action at a time, in the order asked, so that fast typing is judged against the right chain.
function inTurn(action) {
  input.focus();
  queue = queue.then(() => chain.at(-1) === end || action()).catch((error) => say(error.message, "bad"));
}

move.addEventListener("submit", (event) => {
  event.preventDefault();
  const word = input.value.trim();
  input.value = "";
  if (word) inTurn(() => play(word));
});
document.getElementById("undo").addEventListener("click", () => inTurn(undo));
document.getElementById("hint").addEventListener("click", () => inTurn(hint));
draw();
