// The page imports engine.js, which is engine-browser.js in the static maker and engine-server.js under Datasette.

export type Progress = { label: string; done: number; total: number };
export type Asking = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };

/** Whether what a person types or drops stays in the browser. */
export const isPrivate: boolean;

/** This rejects if the browser cannot run the maker. `ask` need not wait for it. */
export const ready: Promise<void>;

/** Gives Python's answer. It rejects with the signal's reason, or with an Error whose message is for a person. */
// biome-ignore lint/suspicious/noExplicitAny: each action has its own answer, which the page names
export function ask(message: object, asking?: Asking): Promise<any>;
