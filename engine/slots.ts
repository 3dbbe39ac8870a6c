// Where CGS keeps the documents that it samples in step. Both assembly/ and unrolled/ import this, so
// it must stay valid AssemblyScript.

/** The most documents in step. Sparse CGS takes one at a time, as more gain it nothing. */
export const DENSE_SLOTS = 4;
/** The notes have room for a move from each slot in each of this many steps. */
export const MOST_STEPS = 256;

// Vectors in the scratch header. The first has a random stream for each slot.
export const STREAMS = 0;
export const BETAS = 16;
/** What adds one token to a topic's state. */
export const ONE = 32;
/** The streams' step, the hash's two multipliers, and the scale from 24 bits to a share. */
export const STEP = 48;
export const MIX_1 = 64;
export const MIX_2 = 80;
export const TO_UNIT = 96;

// A slot's scratch rows.
export const FIELDS = 0;
/** Four rows' room, for a vector for each topic: the document's count twice, alpha and "others". */
export const STATES = 1;
export const CUMULATIVE = 5;
export const FACTORS = 6;
/** Beta plus the document's own changes to the counts of the word in hand. */
export const OWN = 7;
export const SLOT_ROWS = 8;

// Sparse CGS keeps the rows of an empty document in slot 1, and has these besides.
/** In place of FACTORS and OWN: for each label, its factor and its own change side by side. */
export const CELLS = FACTORS;
/** The sum of the factors in each block of topics, and the same for an empty document. */
export const BLOCKS = 16;
export const EMPTY_BLOCKS = 17;
/** The topics that the document came with. */
export const FIRST_TOPICS = 18;
/** The moves so far in a run of one word, as far as they fit. */
export const RUN = 19;
/** Two rows' room, for a copy of the word's list to which a run has added topics. */
export const COPY = 20;

// The 32-bit numbers in a slot's FIELDS. Dense CGS has only the first three.
export const TOKEN_AT = 0;
export const ASSIGNMENT_AT = 4;
export const TOKENS_LEFT = 8;
export const FACTOR_SUM = 16;
export const RUN_LENGTH = 20;
export const HAS_COPY = 24;
export const COPY_HEADER = 32;
