import type { CandidateMode } from "../engine/wasm/types";

const STORAGE_KEY = "ninefold:settings";

/** The persisted JSON of the settings. Never rename a key or a value: players have them stored. */
interface StoredSettings {
  theme: "system" | "light" | "dark";
  keeping: "automatic" | "tidied" | "manual";
  peers: boolean;
  sameDigit: boolean;
  mistakes: boolean;
  timer: boolean;
  oneClick: boolean;
  wish: { size: number; level?: string; technique?: string };
}

/** The parameters of `Engine.generatePuzzle`. */
export interface GenerateOptions {
  size: number;
  level?: string;
  technique?: string;
}

/** The settings in memory. Its fields can be renamed without affecting `StoredSettings`. */
interface Settings {
  theme: "system" | "light" | "dark";
  /** The initial mode of a new game. */
  candidateMode: CandidateMode;
  highlightPeers: boolean;
  highlightSameDigit: boolean;
  showMistakes: boolean;
  showTimer: boolean;
  placeWithOneClick: boolean;
  /** The options of the most recently requested puzzle. */
  generateOptions: GenerateOptions;
}

const DEFAULTS: StoredSettings = {
  theme: "system",
  keeping: "automatic",
  peers: true,
  sameDigit: true,
  mistakes: false,
  timer: true,
  oneClick: false,
  wish: { size: 9, level: "easy" },
};

function decodeSettings(stored: StoredSettings): Settings {
  const { size, level, technique } = stored.wish ?? DEFAULTS.wish;
  return {
    theme: stored.theme,
    candidateMode: stored.keeping,
    highlightPeers: stored.peers,
    highlightSameDigit: stored.sameDigit,
    showMistakes: stored.mistakes,
    showTimer: stored.timer,
    placeWithOneClick: stored.oneClick,
    generateOptions: { size, level, technique },
  };
}

function encodeSettings(settings: Settings): StoredSettings {
  const { size, level, technique } = settings.generateOptions;
  return {
    theme: settings.theme,
    keeping: settings.candidateMode,
    peers: settings.highlightPeers,
    sameDigit: settings.highlightSameDigit,
    mistakes: settings.showMistakes,
    timer: settings.showTimer,
    oneClick: settings.placeWithOneClick,
    wish: { size, level, technique },
  };
}

function loadStoredSettings(): StoredSettings {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

const storedSettings = loadStoredSettings();
export const settings = $state(decodeSettings(storedSettings));

export function saveSettings(): void {
  // Spreading `storedSettings` preserves the keys that a later release added.
  const text = JSON.stringify({ ...storedSettings, ...encodeSettings(settings) });
  try {
    localStorage.setItem(STORAGE_KEY, text);
  } catch {
    // Saving the game fails for the same reason, and reports the failure to the player.
  }
}
