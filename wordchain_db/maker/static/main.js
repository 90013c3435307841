import { ask, ready } from "./engine.js";

await ready;
const { parts } = await ask({ action: "describe" });
const given = Object.fromEntries(new URLSearchParams(location.search));
const answer = await ask({ action: "make", request: location.search ? given : parts.puzzle.opening });
const sheet = new DOMParser().parseFromString(answer.html ?? "", "text/html").documentElement;
document.querySelector("#result")?.attachShadow({ mode: "open" }).append(sheet);
