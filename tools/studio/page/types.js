// What the page holds, and the parts of the commands' reports that it reads (spec/schemas/).

/**
 * @typedef {"package" | "project" | "x4" | "actor" | "motion" | "settings" | "log" | "profile" |
 *   "preview" | "rig" | "fbx" | "game" | "archive" | "zip" | "unknown" | "part" | "folder" | "xml" |
 *   "cat" | "dat"} Kind
 *   What a file is. All before "folder" come from sort.c. Those after it are lone pieces of an X4 mod.
 */

/**
 * @typedef {"subject" | "profile" | "rig" | "game" | "motion" | "earlier" | "stock" | "other"} Role
 *   What a file is used for. A subject gets a verdict. "stock" is the figure of X4 that a mod replaces.
 */

/**
 * @typedef {object} Item
 * @property {string} path
 * @property {Kind} kind
 * @property {Role} role
 */

/** @typedef {"ok" | "warn" | "fail" | "unjudged"} Tone */
/** @typedef {"windows-x64" | "android-arm64"} Platform */

/**
 * @typedef {"validate" | "explain" | "unpack" | "pack" | "budget" | Platform | "check" | "diff" | "view" |
 *   "fit" | "retarget" | "export"} StepName A platform stands for `load`.
 */

/**
 * @typedef {object} Step
 * @property {Item} item
 * @property {StepName} name
 * @property {Call} call
 */

/**
 * @typedef {object} Result
 * @property {string} printed
 * @property {CommandReport[]} reports At least one.
 * @property {Map<string, Blob>} outputs
 * @property {Outcome["trouble"]} trouble
 * @property {string} [detail] As in an Outcome, or the error of a report.
 */

/**
 * @typedef {object} CommandReport
 * @property {string | null} [file]
 * @property {Tone} [verdict]
 * @property {string} [error]
 * @property {Finding[]} [findings]
 * @property {string} [container]
 * @property {string[]} [unopened_archives]
 * @property {string[]} [unread_files]
 * @property {{name: string}[]} [variants]
 * @property {string} [outcome]
 * @property {boolean} [every_selection]
 * @property {{message: string}[]} [undecided]
 * @property {number} [pool_bytes]
 * @property {Record<Platform, Cost & {worst: Cost, unavailable?: string}>} [platforms]
 * @property {Log} [log]
 * @property {Change[]} [changes]
 * @property {{message: string, effect: string}[]} [lost]
 * @property {Question[]} [questions]
 * @property {{what: string, why: string}[]} [left_out]
 */

/**
 * @typedef {object} Cost
 * @property {number} texture_bytes
 * @property {number} mesh_bytes
 * @property {number} upload_bytes
 * @property {boolean} [exact]
 * @property {{name: string, upload_bytes: number, advice?: string, saves_bytes?: number}[]} largest
 */

/** @typedef {{part?: string | null, message: string, details?: {what: string}[]}} Change */
/** @typedef {{kind: string, part: string, name: string, candidates: string[]}} Question */

/**
 * @typedef {object} Log
 * @property {"loaded" | "refused" | "unknown"} outcome
 * @property {string | null} [time]
 * @property {LoggedCharacter[]} characters
 * @property {number} unknown_lines
 * @property {number} [problems_left_out]
 * @property {{line: number, message: string}[]} [last_unknown]
 */

/**
 * @typedef {object} LoggedCharacter
 * @property {string | null} id
 * @property {{name: string, outcome: "loaded" | "refused" | "unknown"}[]} resources
 * @property {LoggedProblem[]} problems
 */

/**
 * @typedef {object} LoggedProblem
 * @property {Finding["severity"]} severity
 * @property {number} line
 * @property {number} count
 * @property {string} message
 * @property {string | null} meaning
 * @property {string | null} rule
 * @property {string} advice
 * @property {boolean} loaded_later
 * @property {{message: string}[]} consequences
 */

/**
 * @typedef {object} Gap Something that was not checked.
 * @property {string} what
 * @property {string} why
 * @property {Role[]} [needs] The user can close it: with any of these, if there are some.
 * @property {() => void} [run] Checks it now.
 */

/**
 * @typedef {object} Assessment
 * @property {Tone | "partial" | "busy"} tone
 * @property {string} headline
 * @property {string} summary
 * @property {Finding[]} findings
 * @property {Gap[]} gaps
 */
