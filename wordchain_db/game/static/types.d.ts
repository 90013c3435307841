/** The words of one length. `grades` has a digit for each, and `clues` only those that differ from the meaning. */
type Pack = { words: string; grades: string; meanings: string[]; clues: [string, string][] };

/** What page.py puts into the page. */
type Game = {
  phrases: Record<string, string>;
  weekdays: string[];
  months: string[];
  packs: Pack[];
  /** Each date's solution, with spaces. A server has none, and every date draws its own puzzle. */
  days: Record<string, string> | null;
  /** Whether the next word's clue is always shown. */
  clued: boolean;
  /** On a server: the query that chooses this dictionary, and the solution that it set for a seed. */
  source: Record<string, string> | null;
  asked: string[] | null;
};

type Puzzle = { start: string; end: string; day?: string; solution?: string[] };

/** One go at a puzzle. `hints` has a word once for each stage of its hint that has been shown. */
type Play = { chain: string[]; end: string; hints: string[]; result?: Result };
type Result = { solved: boolean; par: number; on: string };

/** A phrase by its key, and what goes into its gaps. */
type Saying = { key: string; values?: Record<string, string | number> };
