// Numbers in the English of messages and reports.

/** A number with its thousands apart. QuickJS has no `toLocaleString`, and Node's is slow to start. */
export const figure = (count: number): string => String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");

export const plural = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
