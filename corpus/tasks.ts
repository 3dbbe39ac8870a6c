// The functions that workers run for this folder, through workers/tasks.ts.

export {};
