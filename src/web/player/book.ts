// What the page carries.
import { decodeProgram } from "../../play/mods.ts";
import { PAYLOAD_ID, type Payload } from "../payload.ts";

export const payload = JSON.parse(document.getElementById(PAYLOAD_ID)?.textContent as string) as Payload;
export const program = decodeProgram(payload.head, (index) => payload.parts[index] as string);

const urls = new Map(payload.files.flatMap(([url, names]) => names.map((name) => [name, url])));

/** The `data:` URL of a picture or a sound. */
export const urlOf = (name: unknown): string | undefined => urls.get(name as string);
