import type { Files } from "../adventure/files.ts";

/** Files that remember what they were asked. The members are properties, because loaders copy them by spreading. */
export class RecordedFiles implements Files {
  readonly texts = new Map<string, string>();
  private readonly kinds = new Map<string, string>();
  private readonly listings = new Map<string, string>();
  private readZip = false;

  /** The files of `given` hold those texts, whatever is on the disk. */
  constructor(
    private readonly disk: Files,
    private readonly given: ReadonlyMap<string, string> = new Map(),
    readonly parse?: Files["parse"],
  ) {}

  readonly stat: Files["stat"] = (path) => {
    const found = this.given.get(path)?.length ?? this.disk.stat(path);
    this.kinds.set(path, typeof found);
    return found;
  };

  readonly read: Files["read"] = (path) => {
    const text = this.texts.get(path) ?? this.given.get(path) ?? this.disk.read(path);
    this.texts.set(path, text);
    return text;
  };

  readonly list: Files["list"] = (folder) => {
    const names = this.disk.list(folder);
    this.listings.set(folder, names.join("/"));
    return names;
  };

  readonly readBytes = (path: string): Uint8Array => {
    this.readZip = true;
    return this.disk.readBytes?.(path) as Uint8Array;
  };

  /** Every file and folder that was read or looked for. */
  get paths(): string[] {
    return [...this.kinds.keys()];
  }

  /** Whether the disk would give the same answers now. A zip is too large to keep and compare. */
  isCurrent(): boolean {
    const { disk } = this;
    return (
      !this.readZip &&
      [...this.kinds].every(([path, kind]) => typeof disk.stat(path) === kind) &&
      [...this.listings].every(([folder, names]) => disk.list(folder).join("/") === names) &&
      [...this.texts].every(([path, text]) => disk.read(path) === text)
    );
  }
}
