import { sha256 as nobleSha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { strToU8 } from "fflate";
import { stringify } from "safe-stable-stringify";

/** The SHA-256 of text in UTF-8, as lower-case hex. A host may supply a faster one. */
export type Sha256 = (text: string) => string;

export const sha256: Sha256 = (text) => bytesToHex(nobleSha256(strToU8(text)));

/** JSON with sorted keys and no spaces: the same text for the same data on every host. */
export function canonicalJson(value: object): string {
  return stringify(value) as string;
}
