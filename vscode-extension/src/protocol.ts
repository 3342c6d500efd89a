// The server's extensions to LSP.

import {
  NotificationType,
  type Position,
  type Range,
  RequestType,
  RequestType0,
  type TextDocumentIdentifier,
} from 'vscode-languageclient/node';

export type OptLevel = 0 | 1 | 2 | 3;

/** Which part of a document to translate, and into what. */
export interface View {
  scope?: 'module' | 'function';
  /** The last is the extension's own, for a pane that asks for a test's output instead. */
  emit?: 'llvm' | 'asm' | 'test';
  /** Without one, no pipeline runs. */
  optLevel?: OptLevel;
  hideDebugInfo?: boolean;
}

/** The position picks the function and, in a split file, the chunk. */
export interface Place {
  textDocument: TextDocumentIdentifier;
  position?: Position;
}

/** `since` is the `id` of a result that is still held, so that a patch of it will do. */
export type TranslateParams = Place & View & { since?: number };

/** Some whole lines that others have replaced. */
export interface Span {
  start: number;
  removed: number;
  added: number;
}

/** An op's own text, and whole lines of output that it became. */
export interface Mapping {
  source: Range;
  target: Range;
}

export interface TranslationError {
  message: string;
  /** With `no-function`, this is the range of the nearest function in the chunk. */
  range?: Range;
  /** The last is the extension's own, for a request that was cancelled or lost. */
  reason: 'source' | 'no-target' | 'no-function' | 'skipped' | 'interrupted';
}

export interface Translation {
  version: number;
  /** When stale, the last good output, or empty. */
  text: string;
  stale: boolean;
  mappings: Mapping[];
  /** The part of the source that this result covers. */
  extent?: Range;
  /** The modules in `extent` that have a translation of their own. */
  nested?: Range[];
  /** The symbol of the function or the nested module. A chunk has none. */
  name?: string;
  notes: string[];
  /** The code that is left out of `text`, other than nested modules. */
  gaps?: { range: Range; message: string }[];
  error?: TranslationError;
  id?: number;
  /** If there is a patch, `text` and `mappings` are only what is new. */
  patch?: { source: Span; target: Span };
  /** The last two are given for a test's output, whose mappings lead from checks to their matches. */
  language?: 'mlir' | 'llvm' | 'plaintext';
  test?: TestOutcome;
}

export interface RunLine {
  index: number;
  range: Range;
  command: string;
  isReproducer: boolean;
  /** False if the position is on another RUN line, or on a check that only others read. */
  suitsPosition: boolean;
}

export interface TestOutcome {
  /** The index of the RUN line. */
  runLine: number;
  range: Range;
  verdict: 'passed' | 'failed' | 'skipped';
  isReproducer: boolean;
  /** Every line passes, though the test says `XFAIL: *`. */
  defiesXfail: boolean;
  /** If the line has several FileChecks, these name the one whose input is shown. */
  prefixes: string;
  tools: string[];
  failures: { range: Range; message: string }[];
  /** What a tool that has failed has printed. */
  messages: string;
}

/** `runLine` is the index of the line that is wanted. */
export type TestParams = Place & { runLine?: number };

export const runLinesRequest = new RequestType<Place, RunLine[], void>('mlirLlvm/runLines');
/** From then on the server marks the test's failures, until it gets the notification below. */
export const testOutputRequest = new RequestType<TestParams, Translation, void>(
  'mlirLlvm/testOutput',
);
export const testOutputClosedNotification = new NotificationType<Place>(
  'mlirLlvm/testOutputClosed',
);

/** A chunk or a nested module. */
export interface Part {
  range: Range;
  position: Position;
  module?: string;
}

export interface Target {
  triple?: string;
  cpu?: string;
  origin: 'module' | 'settings' | 'none';
  /** The path of the project file that gives the triple, if one does. */
  projectFile?: string;
}

/** The version of MLIR that a document is read as. */
export interface MlirVersion {
  version: number;
  origin: 'settings' | 'syntax' | 'default';
  /** The path of the project file that gives the version, if one does. */
  projectFile?: string;
}

export interface Architecture {
  name: string;
  description: string;
}

export type ImportParams = { text: string; range?: Range } | { uri: string };

export interface Import {
  text: string;
  warnings: string[];
}

export const translateRequest = new RequestType<TranslateParams, Translation, void>(
  'mlirLlvm/translate',
);
export const exportRequest = new RequestType<
  TranslateParams & { saveAs?: string },
  Translation,
  void
>('mlirLlvm/export');
export const partsRequest = new RequestType<Place, Part[], void>('mlirLlvm/parts');
export const fromBytecodeRequest = new RequestType<{ uri: string }, { output: string }, void>(
  'mlir/convertFromBytecode',
);
export const checkTripleRequest = new RequestType<{ triple: string }, { fault?: string }, void>(
  'mlirLlvm/checkTriple',
);
export const targetRequest = new RequestType<Place, Target, void>('mlirLlvm/target');
export const targetsRequest = new RequestType0<Architecture[], void>('mlirLlvm/targets');
/** Null for a pass log, unless a version is given. */
export const mlirVersionRequest = new RequestType<
  { textDocument: TextDocumentIdentifier },
  MlirVersion | null,
  void
>('mlirLlvm/mlirVersion');
export const importRequest = new RequestType<ImportParams, Import, void>('mlirLlvm/import');

/** The server's own command, which its "Show LLVM IR" code action carries. */
export const translateCommand = 'mlirLlvm.translate';

/** The server has read a project file again. */
export const projectChangedNotification = new NotificationType<object>('mlirLlvm/projectChanged');

/** An open document, or a file or folder on disk. */
export interface LogParams {
  textDocument: TextDocumentIdentifier;
}

export type Side = 'before' | 'after';

export interface Dump {
  /** Counts from 1. */
  number: number;
  /** In a folder of dumps, this is the path of the dump's own file. */
  file?: string;
  pass: string;
  when: Side;
  symbol: string | null;
  failed: boolean;
  /** Its IR stops before its end, as after a crash. LLVM's passes leave this out. */
  cutShort?: boolean;
  changed: boolean;
  /** Null if this dump is the first to show its code. */
  changedBy: string | null;
}

/** A place in the user's own program. A line or a column that is not known is 0. */
export interface SourcePlace {
  file: string;
  line: number;
  column: number;
}

export interface LogFinding {
  source: SourcePlace[];
  dump: number;
  line: number;
  severity: number;
  code: string;
  message: string;
}

/** A line of the log or, with `dump`, of one side of that dump's change. */
export interface LogLine {
  line: number;
  dump?: number;
  side?: Side;
}

export const isLogRequest = new RequestType<{ uri: string }, boolean, void>('mlirLlvm/isLog');
/** A log that the server read from disk has been written since. */
export const logChangedNotification = new NotificationType<{ uri: string }>('mlirLlvm/logChanged');
export const passesRequest = new RequestType<TestParams, { dumps: Dump[]; failure?: string }, void>(
  'mlirLlvm/passes',
);
export const passFindingsRequest = new RequestType<LogParams, { findings: LogFinding[] }, void>(
  'mlirLlvm/passFindings',
);
export const passChangeRequest = new RequestType<
  LogParams & { dump: number },
  Record<Side, string>,
  void
>('mlirLlvm/passChange');
export const passOriginRequest = new RequestType<
  LogParams & LogLine,
  { dump: number; line: number },
  void
>('mlirLlvm/passOrigin');

export type CompareParams = Record<'left' | 'right', { uri: string }>;

export interface Comparison extends Record<Side, string> {
  isSame: boolean;
  /** For two logs, the title names the pass at which they diverge. */
  title: string;
  /** These lines say what changed in registers, spills and kinds of instruction. */
  summary: string[];
}

export const compareRequest = new RequestType<CompareParams, Comparison, void>('mlirLlvm/compare');

/** Lines count from 0 in the later side of that dump. The dump is 0 if no pass removed the op. */
export interface Fate {
  dump: number;
  lineAfter: number;
  message: string;
}

export const llvmPassesRequest = new RequestType<
  TranslateParams,
  { name: string; dumps: Dump[]; fate: Fate },
  void
>('mlirLlvm/llvmPasses');
export const llvmPassChangeRequest = new RequestType<{ dump: number }, Record<Side, string>, void>(
  'mlirLlvm/llvmPassChange',
);

export interface Remark {
  range: Range;
  kind: 'passed' | 'missed' | 'analysis';
  pass: string;
  message: string;
  source: SourcePlace[];
  related?: Range;
}

export interface Explanation {
  version: number;
  remarks: Remark[];
  functions: { range: Range; name: string; spills: number | null; summary: string }[];
  notes: string[];
}

export const explainRequest = new RequestType<TranslateParams, Explanation, void>(
  'mlirLlvm/explain',
);

export interface ControlFlow {
  version: number;
  name: string;
  range: Range;
  blocks: { name: string; range: Range; ops: string[]; loopDepth: number; isLoopHeader: boolean }[];
  edges: { from: number; to: number; label: string; isBack: boolean }[];
}

export const controlFlowRequest = new RequestType<Place, ControlFlow | null, void>(
  'mlirLlvm/controlFlow',
);

export interface ReduceParams {
  textDocument: TextDocumentIdentifier;
  range: Range;
}

export const reduceRequest = new RequestType<ReduceParams, { text: string }, void>(
  'mlirLlvm/reduce',
);
/** The server's own command, which its code action on a diagnostic carries. */
export const reduceCommand = 'mlirLlvm.reduce';
