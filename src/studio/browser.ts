/** What the studio is given of the browser. A test gives it something else. */
type Preference = 'backend' | 'selected';

export interface Browser {
  workers: Record<'trainer' | 'storage' | 'analysis', () => Worker>;
  cores: number;
  /** Reaches the other tabs. */
  channel: BroadcastChannel;
  /** These two are absent from a page on plain HTTP. */
  locks?: LockManager;
  storageManager?: StorageManager;
  recall(preference: Preference): string | null;
  remember(preference: Preference, value: string): void;
  fetchExample(): Promise<Response>;
  download(name: string, contents: Blob): void;
  reload(): void;
}
