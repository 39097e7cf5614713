// Music, ambience and sounds.
import type { Event } from "../../kernel/events.ts";
import { ringItems } from "../../kernel/state.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { Game } from "../../play/game.ts";
import type { View } from "../../play/view.ts";
import { placeOf } from "../../scenes/place.ts";
import type { StageView } from "../../scenes/systems/stage.ts";
import { BATTLE, BATTLE_SOUNDS } from "../battle-sounds.ts";
import { payload, program, urlOf } from "./book.ts";
import { button, type Child, h } from "./dom.ts";
import { say } from "./language.ts";
import { store, stored } from "./storage.ts";

const CHOICE = "sound";
/** A whole round of battle is shown at once, and its sounds would otherwise be one noise. */
const BEAT_MS = 250;

const playlists = new Map(payload.playlists);
const hasSound = payload.files.some(([url]) => url.startsWith("data:audio/"));

/** A browser refuses until the reader has pressed something, and for a format that it lacks. Either is silence. */
const start = (audio: HTMLAudioElement): void => void audio.play().catch(() => {});

/** Plays a list of tracks in turn, without end. A track that is still wanted plays on. */
class Channel {
  readonly audio = h("audio");
  private tracks: readonly string[] = [];
  private track: string | undefined;

  constructor() {
    this.audio.addEventListener("ended", () => this.next());
  }

  play(names: readonly string[], audible: boolean): void {
    this.tracks = names.filter(urlOf);
    this.audio.loop = this.tracks.length === 1;
    if (this.track === undefined || !this.tracks.includes(this.track)) this.next();
    if (audible && this.track !== undefined) start(this.audio);
    else this.audio.pause();
  }

  private next(): void {
    this.track = this.tracks[(this.tracks.indexOf(this.track ?? "") + 1) % this.tracks.length];
    if (this.track === undefined) return;
    this.audio.src = urlOf(this.track) as string;
    start(this.audio);
  }
}

/** That of the last passage to name any, so that an undo or a loaded game sounds as it did. */
function musicOfBook({ state, campaign }: Game): string[] {
  const module = program.modules.find(({ id }) => id === campaign?.progress.currentModule) ?? program.modules[0];
  for (const id of new Set(ringItems(state.history).reverse())) {
    const music = module?.book.passages.get(id)?.extras?.music;
    if (music) return [String(music)];
  }
  return [];
}

function soundsOf(event: Event): unknown[] {
  if (event.type !== "cue") return [];
  const data = event.data as JsonObject;
  if (event.id === "sound") return [data.id];
  return BATTLE_SOUNDS.flatMap(([cue, sound, when]) => (cue === event.id && when?.(data) !== false ? sound : []));
}

export class Sound {
  private readonly music = new Channel();
  private readonly ambience = new Channel();
  private on = stored(CHOICE) !== "off";
  /** Plays what the game last asked for. */
  private resume = (): void => {};

  constructor() {
    document.body.append(this.music.audio, this.ambience.audio);
    for (const type of ["click", "keydown"]) document.addEventListener(type, () => this.resume());
  }

  toggle(): Child {
    const press = (): void => {
      this.on = !this.on;
      store(CHOICE, this.on ? "on" : "off");
      element.setAttribute("aria-pressed", String(this.on));
    };
    const element = button(say("sound"), press, { "aria-pressed": String(this.on) });
    return hasSound && element;
  }

  follow(game: Game, { systems }: View): void {
    if (!hasSound) return;
    const stage = systems.stage as StageView | undefined;
    const ofScene = stage?.music ? [stage.music] : playlists.get(systems.battle ? BATTLE : placeOf(game.state).scene);
    const tracks = ofScene?.length ? ofScene.map((track) => `music/${track}`) : musicOfBook(game);
    this.resume = () => {
      this.music.play(tracks, this.on && !stage?.musicPaused);
      this.ambience.play([`sounds/${stage?.ambient}`], this.on);
    };
    this.resume();
  }

  /** Plays the sounds of what a move has just shown. */
  cue(events: readonly Event[]): void {
    const urls = new Set(events.flatMap(soundsOf).flatMap((sound) => urlOf(`sounds/${sound}`) ?? []));
    for (const [index, url] of [...urls].entries()) setTimeout(() => this.on && start(new Audio(url)), index * BEAT_MS);
  }
}
