// The player's choices about mods. Each is written at once; all but settings count from the next load.
import { applyEdits, modify } from "jsonc-parser";
import { joinPath } from "../../adventure/files.ts";
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Json } from "../../kernel/value.ts";
import { offeredMods, refreshCatalog, workablePlan } from "../../packs/catalog/choose.ts";
import { isWebAddress } from "../../packs/catalog/install.ts";
import { withoutRemoved } from "../../packs/collections/edit.ts";
import { SETTINGS_FILE } from "../../packs/config.ts";
import { translatorOf } from "../../packs/content/read.ts";
import {
  CATALOG_CACHE,
  type Collection,
  type CollectionEdit,
  cachedCatalog,
  catalogText,
  checkSetting,
  DISABLED_FILE,
  editCollection,
  graphOf,
  graphOfMods,
  Installation,
  type Mod,
  ORDER_FILE,
  parseCatalog,
  parseRequirement,
  planOf,
  reorderMods,
  type Supply,
  type Survey,
  settingsFile,
  settingsText,
  survey,
  switchMods,
  uninstall,
  wordingOf,
} from "../../packs/index.ts";
import { checkReadable, readPlayerFile, settingValues } from "../../packs/settings.ts";
import { readTexts } from "../../packs/spelling.ts";
import { fold } from "../../packs/version.ts";
import { isTrusted } from "../../scenes/code/sources.ts";
import { type Answer, answering } from "../api/answer.ts";
import { host } from "../api/host.ts";
import type { Mods } from "./mods.ts";
import { diskOf, replaceFile, worded } from "./services.ts";

export const TRUST_FILE = "trusted_mods.json";

function done(work: () => void): Answer {
  return answering(() => {
    work();
    return {};
  });
}

function mayHoldCode({ sources, gdSources, folder }: Mod): boolean {
  return sources.length + gdSources.length > 0 || folder.matching(["**/*.tscn", "**/*.tres", "**/*.scn"]).length > 0;
}

/** One installation, for GDScript to feed with downloads. */
class Job {
  constructor(
    private readonly installation: Installation,
    private readonly commit: () => void,
  ) {}

  wanted(): object {
    return this.installation.wanted ?? {};
  }

  receive(archive: Uint8Array): Answer {
    return done(() => this.installation.receive(archive));
  }

  fail(reason: string): Answer {
    return done(() => this.installation.fail(reason));
  }

  finish(): Answer {
    return answering(() => {
      this.commit();
      return { failures: this.installation.failures };
    });
  }
}

export class Manager {
  constructor(private readonly mods: Mods) {}

  private get disk() {
    return diskOf(this.mods.services);
  }

  /** The disk as it is now, with any scanners that mods' code has added. */
  private survey(): Survey {
    return survey({ ...this.mods.game.set.survey.options, onWanted: undefined });
  }

  private fileOf(name: string): string {
    return joinPath(this.mods.opening.user, name);
  }

  private save(file: string, content: string): void {
    const log: Diagnostic[] = [];
    readPlayerFile(host.files, file, log, () => {});
    checkReadable(file, log);
    replaceFile(this.disk, file, content);
  }

  private saveList(name: string, ids: readonly string[]): void {
    this.save(this.fileOf(name), `${JSON.stringify(ids, null, 2)}\n`);
  }

  private trusted(): string[] {
    return readPlayerFile(host.files, this.fileOf(TRUST_FILE), [], readTexts) ?? [];
  }

  private distrust(ids: readonly string[]): void {
    const kept = this.trusted().filter((id) => !ids.map(fold).includes(fold(id)));
    if (kept.length < this.trusted().length) this.saveList(TRUST_FILE, kept);
  }

  private supply({ installed, off, places }: Survey): Supply {
    const { mods } = cachedCatalog(host.files, places.state, []);
    return { installed, off, catalog: mods, gameVersion: this.mods.opening.gameVersion };
  }

  private collection({ collections }: Survey, id: string): Collection {
    const found = collections.get(fold(id));
    if (found) return found;
    throw Fault.unknown("collection", id, collections.keys());
  }

  private wordsOf({ id, name, description }: Mod, language: string) {
    const text = (part: string, written: string): string => this.mods.text(language, `mod_${id}_${part}`, written);
    return { name: text("name", name), description: text("desc", description) };
  }

  statuses(language: string): object[] {
    const { game, opening } = this.mods;
    return game.statuses.map(({ mod, state, reasons }) => {
      const { id, version, author, root } = mod;
      return {
        ...this.wordsOf(mod, language),
        ...{ id, version, author, state, shipped: root.shipped === true },
        reasons: reasons.map((reason) => worded(reason).text),
        depends: mod.depends.map((need) => need.id),
        enabled: !game.set.survey.off.has(fold(id)),
        trusted: this.mods.isTrusted(mod),
        asksTrust: state !== "broken" && !isTrusted(mod, opening) && mayHoldCode(mod),
      };
    });
  }

  conflicts(): object[] {
    return this.mods.game.set.conflicts.map(({ type, kind, key, winner, loser, linked }) => ({
      what: kind ?? type,
      ...{ key, winner, loser, linked },
    }));
  }

  setEnabled(id: string, on: boolean): Answer {
    return done(() => this.saveList(DISABLED_FILE, switchMods(this.survey(), [id], on)));
  }

  reorder(ids: readonly string[]): Answer {
    return done(() => this.saveList(ORDER_FILE, reorderMods(this.survey(), ids)));
  }

  setTrusted(id: string, on: boolean): Answer {
    const others = this.trusted().filter((other) => fold(other) !== fold(id));
    return done(() => this.saveList(TRUST_FILE, on ? [...others, id] : others));
  }

  settings(language: string): object[] {
    const { mods } = this;
    return mods.game.set.mods.flatMap((mod) => {
      const definitions = mods.definitionsOf(mod);
      if (definitions.length === 0) return [];
      const values = settingValues(definitions, host.files, settingsFile(mods.opening.user, mod.id), []);
      return definitions.map((setting) => ({
        ...setting,
        ...{
          mod: mod.id,
          modName: this.wordsOf(mod, language).name,
          name: mods.text(language, setting.name),
          value: values[setting.key],
        },
        options: setting.options.map(([value, name]) => [value, mods.text(language, name)]),
      }));
    });
  }

  setSetting(id: string, key: string, given: Json): Answer {
    const { mods } = this;
    return done(() => {
      const mod = mods.game.set.mod(id);
      const setting = mod && mods.definitionsOf(mod).find((one) => one.key === key);
      if (!setting) throw new Fault("refused", `no loaded mod ${quote(id)} has a setting ${quote(key)}.`);
      const checked = checkSetting(setting, given);
      if (!checked.ok) throw new Fault("refused", checked.message);
      const file = settingsFile(mods.opening.user, mod.id);
      this.save(file, settingsText(host.files, file, { [key]: checked.value }));
      mods.changed.set(`${fold(id)} ${key}`, checked.value);
    });
  }

  /** One value of the player's `settings.json`. */
  setConfig(path: string[], value: Json): Answer {
    const file = this.fileOf(SETTINGS_FILE);
    const text = host.files.stat(file) === undefined ? "{}" : host.files.read(file);
    const formattingOptions = { insertSpaces: true, tabSize: 2 };
    return done(() => {
      try {
        this.save(file, applyEdits(text, modify(text, path, value, { formattingOptions })));
      } catch (error) {
        throw error instanceof Fault
          ? error
          : new Fault("refused", `${file} has no room for ${quote(path.join("."))}.`);
      }
    });
  }

  catalogUrls(): string[] {
    return this.mods.game.set.survey.config.mods.catalog_urls.filter(isWebAddress);
  }

  /** Takes each address with its text, or with null. */
  storeCatalogs(fetched: readonly (readonly [url: string, text: string | null])[]): Answer {
    return answering(() => {
      const log: Diagnostic[] = [];
      const cached = cachedCatalog(host.files, this.mods.opening.user, []);
      const read = fetched.map(([url, text]) => (text === null ? undefined : parseCatalog(text, url, log)));
      const merged = refreshCatalog(
        cached,
        fetched.map(([url]) => url),
        read,
      );
      if (read.some(Boolean)) replaceFile(this.disk, this.fileOf(CATALOG_CACHE), catalogText(merged));
      return { read: read.filter(Boolean).length, failures: log.map((found) => worded(found).text) };
    });
  }

  catalog(language: string): object[] {
    const found = this.survey();
    return offeredMods(found, this.supply(found), this.mods.services.digest).map((entry) => {
      const { id, author, version, category, tags, status, depends, state } = entry;
      const disputed = entry.variant_conflict === true;
      return { id, ...wordingOf(entry, language), author, version, category, tags, status, depends, state, disputed };
    });
  }

  /** Some mods with all that they need, or else all that a collection lacks. */
  install(ids: readonly string[], collection: string): Answer & { job?: Job } {
    return answering(() => {
      const found = this.survey();
      const supply = this.supply(found);
      const wanted = ids.map((id) => parseRequirement(id) ?? { id, optional: false });
      const graph = collection
        ? graphOf(this.collection(found, collection), found.collections, supply)
        : graphOfMods(wanted, supply);
      const plan = workablePlan(graph, supply, !collection);
      const options = { disk: this.disk, catalog: supply.catalog, digest: this.mods.services.digest };
      const installation = new Installation(plan.install, found, options);
      const installed = plan.install.map(({ id }) => id);
      const commit = (): void => {
        // Trust was given to the code that was there, and not to whatever takes its name.
        this.distrust(installed);
        installation.commit();
        if (plan.enable.length > 0) this.saveList(DISABLED_FILE, switchMods(found, plan.enable, true));
      };
      return { job: new Job(installation, commit), installed };
    });
  }

  uninstall(id: string): Answer {
    return done(() => {
      const found = this.survey();
      uninstall(id, found, { disk: this.disk, catalog: this.supply(found).catalog, digest: this.mods.services.digest });
      this.distrust([id]);
      for (const [path, content] of withoutRemoved(this.survey(), id)) replaceFile(this.disk, path, content);
    });
  }

  /** Every collection, with its parts and the state of the mods in each. */
  collections(language: string): object[] {
    const found = this.survey();
    const supply = this.supply(found);
    return Array.from(found.collections.values(), (collection) => {
      const translate = translatorOf(collection, language);
      const graph = graphOf(collection, found.collections, supply, { language, translate });
      const { id, kind, origin } = collection;
      const { install, missing } = planOf(graph, supply);
      const nodes = graph.nodes.map(({ id, state, group = -1, version = "" }) => ({ id, state, group, version }));
      return {
        ...{ id, kind, origin, ...wordingOf(collection, language, translate), groups: graph.groups, nodes, missing },
        install: install.map((node) => node.id),
        problems: graph.problems.map((problem) => worded(problem).text),
      };
    });
  }

  editCollection(id: string, edit: CollectionEdit): Answer {
    return done(() => {
      const found = this.survey();
      for (const [path, content] of editCollection(found, this.collection(found, id), edit))
        replaceFile(this.disk, path, content);
    });
  }
}
