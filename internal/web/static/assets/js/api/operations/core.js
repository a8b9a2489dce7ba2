import { repeatable } from "../operation.js";

/** @import { Operation } from "../operation.js" */

/** @type {Operation<string>} */
export const now = repeatable`query Now { now }`;
