// Saved games in `localStorage`. Each game has its own key, so none overwrites another.

const GAME_KEY_PREFIX = "ninefold:game:";
const CURRENT_GAME_KEY = "ninefold:current";
const FORMAT_VERSION = 1;

/** The persisted JSON of a game. Never rename a key: every later release must read this format. */
interface StoredGame {
  version: number;
  updated: number;
  seconds: number;
  draft: boolean;
  title: string;
  progress: string;
  sheet: string;
}

/** A saved game in memory. Its fields can be renamed without affecting `StoredGame`. */
export interface SavedGame {
  /** The Unix time of the last change, in milliseconds. */
  updatedAt: number;
  elapsedSeconds: number;
  /** Whether the givens are still being entered. */
  isDraft: boolean;
  /** Displayed in the list of games. */
  title: string;
  progressText: string;
  /** The output of `Worksheet::save`, which is versioned separately. */
  worksheetJson: string;
}

function decodeGame(stored: StoredGame): SavedGame {
  return {
    updatedAt: stored.updated,
    elapsedSeconds: stored.seconds,
    isDraft: stored.draft,
    title: stored.title,
    progressText: stored.progress,
    worksheetJson: stored.sheet,
  };
}

function encodeGame(game: SavedGame): StoredGame {
  return {
    version: FORMAT_VERSION,
    updated: game.updatedAt,
    seconds: game.elapsedSeconds,
    draft: game.isDraft,
    title: game.title,
    progress: game.progressText,
    sheet: game.worksheetJson,
  };
}

export function createGameKey(): string {
  return GAME_KEY_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The unparsed value of `key`. */
export function readRawGame(key: string): string | null {
  return localStorage.getItem(key);
}

/** The game under `key`, or `undefined` if it is missing, corrupt or of another version. */
export function loadGame(key: string): SavedGame | undefined {
  try {
    const stored: StoredGame = JSON.parse(readRawGame(key) ?? "");
    const isValid = typeof stored.sheet === "string" && Number.isInteger(stored.seconds);
    return stored.version === FORMAT_VERSION && isValid ? decodeGame(stored) : undefined;
  } catch {
    return undefined;
  }
}

export function storeGame(key: string, game: SavedGame): void {
  localStorage.setItem(key, JSON.stringify(encodeGame(game)));
}

export function setCurrentGameKey(key: string): void {
  sessionStorage.setItem(CURRENT_GAME_KEY, key);
}

export function removeGame(key: string): void {
  localStorage.removeItem(key);
}

/** All games, most recently updated first. The list is empty if storage access is denied. */
export function listGames(): { key: string; savedGame?: SavedGame }[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME_KEY_PREFIX));
    const games = keys.map((key) => ({ key, savedGame: loadGame(key) }));
    return games.sort((a, b) => (b.savedGame?.updatedAt ?? 0) - (a.savedGame?.updatedAt ?? 0));
  } catch {
    return [];
  }
}

/** The key of this tab's game, or else of the most recently updated game. */
export function getCurrentGameKey(): string | undefined {
  const keys = listGames().map(({ key }) => key);
  return keys.find((key) => key === sessionStorage.getItem(CURRENT_GAME_KEY)) ?? keys[0];
}
