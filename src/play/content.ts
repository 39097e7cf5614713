// Loading as hosts do it: content that names a living world gets that world's system.
import { decodeProgram as decodePlain } from "../adventure/encode.ts";
import { compile as compilePlain, load as loadPlain } from "../adventure/load.ts";
import { decodeWorldSystem, readWorld } from "../world/story/attach.ts";

export const compile: typeof compilePlain = (content, options) => compilePlain(content, { readWorld, ...options });

export const load: typeof loadPlain = (path, options) => loadPlain(path, { readWorld, ...options });

export const decodeProgram: typeof decodePlain = (head, part, systems) => {
  const program = decodePlain(head, part, systems);
  if (program.world === undefined) return program;
  return { ...program, systems: [...program.systems, decodeWorldSystem(program.world)] };
};
