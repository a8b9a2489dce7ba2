import { gql } from "../document.js";

/** @import { Typed } from "../generated/operations.js" */

/** @type {Typed["SiteSettingsFragment"]} */
export const SiteSettings = gql`fragment SiteSettings on Site { name url games chat isMembersOnly needsSignUpCode signInProvider { name } }`;

/** @type {Typed["SettingsQuery"]} */
export const settings = gql`query Settings { site { ...${SiteSettings} } }`;

/** @type {Typed["GameKindInfoFragment"]} */
export const GameKindInfo = gql`fragment GameKindInfo on GameKindInfo { kind name rankedBy metrics difficulties hasBots url }`;

/** @type {Typed["GameKindsQuery"]} */
export const gameKinds = gql`query GameKinds { gameKinds { ...${GameKindInfo} } }`;

/** @type {Typed["SettingsAndKindsQuery"]} It has two top level fields, so send it with `client.request`. */
export const settingsAndKinds = gql`query SettingsAndKinds { site { ...${SiteSettings} } gameKinds { ...${GameKindInfo} } }`;

/** @type {Typed["WhoIsHereQuery"]} */
export const whoIsHere = gql`query WhoIsHere { site { playersOnline queues { kind difficulty waiting } } }`;

/** @type {Typed["TimeZoneQuery"]} */
export const timeZone = gql`query TimeZone { site { timeZone } }`;

/** @type {Typed["NowQuery"]} */
export const now = gql`query Now { now }`;
