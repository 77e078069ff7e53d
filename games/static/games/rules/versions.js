// The versions of a game's rules.

import { RulesError } from "./errors.js";

/** @import { Declaration } from "./game.js" */

/** A record, link or saved game that states no version has this one. */
export const FIRST_RULES_VERSION = 1;

/**
 * The game as it was at that version. Throws a RulesError if it has no such version.
 * @template {Declaration} Game @param {Game} game @param {number | string} [version]
 */
export function atVersion(game, version = FIRST_RULES_VERSION) {
  const versions = /** @type {Game[]} */ ([game, ...game.earlier_versions]);
  const found = versions.find((each) => `${each.rules_version}` === `${version}`);
  if (found) return found;
  throw new RulesError(
    `${game.name} has no rules of version '${version}' here. The latest are version ${game.rules_version}.`,
  );
}

/** The fields with which a record names a game and its version. @param {Declaration} game */
export const gameFields = ({ id, rules_version }) =>
  rules_version === FIRST_RULES_VERSION ? { game: id } : { game: id, rules_version };
