// The exported page's own words.

/** `{}` stands for a name, a number or a cause. */
export const ENGLISH = {
  undo: "Undo",
  redo: "Redo",
  saves: "Saves",
  newGame: "New game",
  sound: "Sound",
  language: "Language",
  original: "As written",
  begin: "Begin",
  continue: "Continue",
  again: "Play again",
  end: "The end",
  choices: "Choices",
  actions: "Actions",
  stuck: "No choice is open here.",
  locked: "Locked",
  costs: "Costs {}",
  shield: "shield {}",
  sheet: "Adventure sheet",
  character: "Character",
  items: "Items",
  quests: "Quests",
  active: "active",
  done: "done",
  failed: "failed",
  codewords: "Codewords",
  notes: "Notes",
  party: "Party",
  time: "Time",
  slot: "Slot {}",
  previous: "Previous game",
  setAside: "Set aside",
  empty: "Empty",
  save: "Save",
  load: "Load",
  download: "Download",
  open: "Open a file",
  close: "Close",
  replace: "Replace the game in {}?",
  noSaving: "The game cannot be saved here.",
  notKept: "This browser will not keep your game. Download it instead.",
  notLoaded: "That game was not loaded: {}",
  notResumed: "Your last game could not be continued, and is kept under Saves: {}",
};

export type Words = typeof ENGLISH;

/** The key by which a book's translation gives one of them. */
export const pageKey = (word: string): string => `page/${word}`;
