// The data that tools/viewer/page*.c writes. This file is for the type checker and is not embedded.

/** @typedef {number} BlobNumber The position of an array among the page's blobs. */

/**
 * @typedef {object} ModData
 * @property {string} id The same for as long as the mod stays where it is.
 * @property {string} name
 * @property {string} file
 * @property {string | null} failure Why it could not be judged.
 * @property {Finding[]} findings A mod that cannot be shown has nothing after these.
 * @property {LookData} look
 * @property {FigureData[]} figures
 * @property {{figure: number, baseline: number | null}[]} variants For a package, its resources.
 * @property {(OptionSelection | null)[]} selections Those of a package that were checked.
 * @property {MotionData[]} motions
 * @property {number} firstMotion
 * @property {boolean} checked
 * @property {PlaceData[]} places The worst first.
 * @property {{variant: number, severity: "error" | "warning"}[]} faults Likewise.
 * @property {[string, string][]} translations The Chinese for the text of its findings.
 */

/**
 * @typedef {object} LookData How the page starts.
 * @property {number} azimuth
 * @property {number} elevation
 * @property {boolean} textures
 * @property {boolean} bones
 * @property {boolean} allVariants
 */

/**
 * @typedef {object} FigureData
 * @property {string} name
 * @property {string | null} resource
 * @property {ActorData[]} actors
 * @property {PackageData} [package]
 */

/**
 * @typedef {object} ActorData
 * @property {string} name
 * @property {{key: string, parent: number | null, drawn: boolean}[]} nodes
 * @property {BlobNumber} order u32: parents first
 * @property {BlobNumber} bind f64: a transform for each node
 * @property {BlobNumber} inverseBind f64: a matrix for each node
 * @property {MeshData[]} meshes The visible ones.
 * @property {MaterialData[]} materials
 */

/**
 * @typedef {object} MeshData
 * @property {string} name
 * @property {string} id Unique in its figure.
 * @property {number} node
 * @property {number} width Influences of each vertex; 0 without a skin.
 * @property {BlobNumber} positions f32
 * @property {BlobNumber | null} normals f32
 * @property {BlobNumber | null} uvs f32
 * @property {BlobNumber | null} bones u16
 * @property {BlobNumber | null} weights f32
 * @property {BlobNumber | null} triangles u32
 * @property {{first: number, count: number, material: number | null}[]} parts
 * @property {Condition} [when]
 * @property {number} [component]
 * @property {number | null} [source] Its number in the manifest; null for a mesh of the rig.
 * @property {MaterialValue[][]} [overrides] For each part.
 * @property {{parameter: number, frames: FrameData[]}[]} [channels]
 */

/**
 * @typedef {object} FrameData
 * @property {number} tick
 * @property {BlobNumber | null} deltas Records of a u32 vertex and three f32.
 */

/**
 * @typedef {object} MaterialData
 * @property {boolean} cutsOut
 * @property {boolean} twoSided
 * @property {BlobNumber | null} image A PNG.
 * @property {Condition} [when] What has this material is drawn while it holds.
 * @property {{when: Condition, image: BlobNumber | null}[]} [alternatives] The first true one wins.
 */

/**
 * @typedef {object} MotionData
 * @property {string} name
 * @property {string} asset
 * @property {boolean} readable
 * @property {number} duration
 * @property {string[]} tracks The key of the nodes that each drives.
 * @property {BlobNumber} keyCounts u32: for each track's four channels
 * @property {BlobNumber} numbers f32: for each track a rest transform, then its channels' keys
 */

/**
 * @typedef {object} PlaceData Where a finding shows.
 * @property {number} finding
 * @property {string} metric
 * @property {number} variant
 * @property {number} selection
 * @property {number | null} motion
 * @property {number} time
 * @property {number} [actor]
 * @property {string} [mesh] Its id.
 * @property {string} [bone] Its key.
 * @property {Record<string, BlobNumber>} heat u8, by the id of the mesh.
 */

/**
 * @typedef {boolean | {eq: number[]} | {all: Condition[]} | {any: Condition[]} | {not: Condition}}
 *   Condition
 */

/**
 * @typedef {object} PackageData
 * @property {GroupData[]} groups
 * @property {{name: string, resource: string | null, conditions: Condition[]}[]} components
 * @property {Condition} constraints
 * @property {ParameterData[]} parameters
 * @property {DriverData[]} drivers
 */

/**
 * @typedef {object} GroupData
 * @property {string} id
 * @property {string} name
 * @property {{id: string, name: string}[]} choices
 * @property {number} start
 * @property {Condition} when
 */

/** @typedef {{choices: number[], ticks: number[]}} OptionSelection */

/**
 * @typedef {object} MaterialValue
 * @property {"float" | "color" | "vector" | "keyword"} kind
 * @property {string} name
 * @property {number[]} value A keyword has 1 or 0.
 */

/**
 * @typedef {object} ParameterData
 * @property {string} id
 * @property {string} name
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {number} neutral
 * @property {number} start
 * @property {Condition} when
 */

/**
 * @typedef {object} DriverData
 * @property {string} id
 * @property {string} name
 * @property {"pingpong" | "sine" | "sawtooth" | "step" | "jitter"} waveform
 * @property {boolean} once
 * @property {boolean} playing
 * @property {number} frequency
 * @property {number} speed
 * @property {(MorphBinding | MaterialBinding)[]} bindings
 */

/** @typedef {{kind: "morph", parameter: number, from: number[], to: number[]}} MorphBinding */

/**
 * @typedef {object} MaterialBinding
 * @property {"float" | "color" | "keyword"} kind
 * @property {string} name
 * @property {number} component Counted within a resource.
 * @property {number} slot
 * @property {number[]} from
 * @property {number[]} to
 * @property {number} threshold
 */
