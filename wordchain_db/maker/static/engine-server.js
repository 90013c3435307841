// The maker's engine under Datasette. The server's time limit ends any work that is no longer wanted.

export const isPrivate = false;
export const ready = Promise.resolve();

const address = new URL("../make.json", import.meta.url);
address.searchParams.set("database", new URLSearchParams(location.search).get("database") ?? "");

/** @type {typeof import("./engine.js").ask} */
export async function ask(message, { signal } = {}) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address, { method: "POST", headers, body: JSON.stringify(message), signal });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server could not answer (${response.status}).`);
}
