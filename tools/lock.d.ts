/** Runs `work` while holding the lock file at `path`. A lock whose process has died is taken over. */
export function withLock<T>(path: string, work: () => Promise<T>): Promise<T>;
