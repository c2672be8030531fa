// What the dashboard reads of the API's replies. Times are seconds since 1970.

export interface Status {
  version: string;
  sweeping: boolean;
  config_error: string | null;
  oracles: string[];
  lanes: string[];
  targets: Target[];
  suites: SuiteStatus[];
}

export interface Target {
  target: string;
  pin: string | null;
  version: string | null;
  runs: number;
  last_started_at: number | null;
  complete: boolean;
  findings: number;
  unshrunk: number;
  regressions: number;
  new_findings: number;
  new_since: number | null;
  new_until: number | null;
  health: Health | null;
  lanes: Lane[];
  workers: Worker[];
  set_aside: SetAside[];
  reach: Reach | null;
  coverage: (CoverageSums & { language: string })[];
}

export interface Health {
  state: string;
  reason: string;
  since: number;
  /** The seconds that are left of a requested run. */
  requested: number;
}

export interface CoverageSums {
  contexts_tried: number;
  contexts_tried_exactly: number;
  contexts_failing: number;
  gaps: number;
  gaps_left_out: number;
}

export interface CodePlace {
  file: string;
  line: number;
  column: number;
  function: string;
}

export interface Suspect extends CodePlace {
  /** The lines around it, from `first_line` on. `mark` is its offset in them, in bytes. */
  source: string;
  first_line: number;
  mark: number;
  changed: boolean;
}

export interface Reach {
  reached: number;
  blocks: number;
  kept: number;
  files: { file: string; reached: number; blocks: number }[];
  history: { at: number; pin: string; reached: number; blocks: number }[];
  unentered: (CodePlace & { blocks: number })[];
}

export interface Lane {
  name: string;
  language: string;
  packed: boolean;
  probes: number;
  skipped: number;
  quarantined: number;
  hits: number;
  findings: number;
  position: number;
  total: number;
  /** What is finished beyond `position`. */
  ahead: number;
  endless: boolean;
  progress: number;
  seconds_left: number | null;
}

export interface Worker {
  name: string;
  version: string;
  threads: number;
  state: "preparing" | "working" | "refused" | "left" | "lost" | "idle";
  reason: string | null;
  probes: number;
  chunks: number;
  shrunk: number;
  probes_per_second: number;
  /** From 0 to 1. */
  busy: number;
  seen_at: number;
}

export interface SetAside {
  lane: string;
  language: string;
  /** Null in a lane that writes programs. */
  path: string | null;
  first: number;
  /** Inclusive. */
  last: number;
  workers: string[];
}

export interface Finding {
  id: string;
  label: string;
  target: string;
  language: string;
  oracle: string;
  state: string;
  hits: number;
  minimal: string;
  twin: string | null;
  args: string[];
  growth: Growth | null;
  shrunk: boolean;
  title: string;
  family: string;
  pattern: string | null;
  suspects: Suspect[];
  located_on: string | null;
  summary: string;
  signature: string;
  context: string;
  validated: boolean;
  flaky_rate: number | null;
  fixed_in_part: boolean;
  novelty: "regression" | "old" | null;
  found_at: number | null;
  opened_at: number | null;
  new: boolean;
  known: boolean;
  reason: string | null;
  note: string;
  tags: string[];
  merged_into: string | null;
  merged: string[];
  related: string[];
}

export interface Growth {
  shape: string;
  exponent: number | null;
  stages: string[];
  /** `seconds` has a time for each stage, or null where that failed. */
  rows: { size: number; bytes: number; seconds: (number | null)[]; failure: string | null }[];
}

export interface FindingWithHistory extends Finding {
  history: { state: string; pin: string | null; version: string | null; at: number }[];
}

export interface Page {
  total: number;
  limit: number;
  offset: number;
}

export interface Findings extends Page {
  /** How many unshrunk ones the filters would keep. */
  waiting: number;
  findings: Finding[];
}

export interface Families extends Page {
  families: { target: string; family: string; findings: number }[];
}

export interface Pins {
  pins: { pin: string; version: string; kept: boolean }[];
}

export interface Contrast {
  before_name: string;
  before: string;
  after_name: string;
  after: string;
}

export interface Replay {
  language: string;
  input: string;
  twin: string | null;
  pin: string;
  version: string;
  presence: "present" | "gone" | "unknown";
  kept_copy: boolean;
  output: string | null;
  second_output: string | null;
  twin_output: string | null;
  unchecked_output: string | null;
  stderr: string | null;
  diff: string;
  contrast: Contrast | null;
  dumps: string[];
  script: string;
  report: string | null;
  violations: { oracle: string; summary: string }[];
  skipped: string | null;
}

export type Repro = Replay | { replay_error: string };

export interface Timeline {
  step: number;
  points: { at: number; probes: number; hits: number; open: number }[];
}

export interface Coverage extends Page {
  target: string | null;
  language: string | null;
  languages: string[];
  kinds: string[];
  summary: CoverageSums & { kinds_untried: number };
  /** A row with no cells is a node kind in which no gap has been tried. */
  contexts: {
    context: string;
    cells: Record<string, "clean" | "failing" | undefined>;
    findings: Record<string, number>;
  }[];
}

export interface Conformance {
  suites: Suite[];
}

export interface SuiteStatus {
  suite: string;
  target: string | null;
  state: "pass" | "fail" | "error" | "not-run" | "no-target";
  failed: number;
  stale: boolean;
  reason: string | null;
}

export interface Suite extends SuiteStatus {
  /** The newest first. */
  runs: SuiteRun[];
  /** Null if there is no run, or the newest has an error. */
  latest: Report | null;
}

export interface SuiteRun {
  pin: string;
  version: string;
  ran_at: number;
  ok: boolean;
  error: string | null;
  passed: number;
  failed: number;
  skipped: number;
  failing: string[];
}

export interface Report {
  cases: Case[];
  problems: Problem[];
  requirements: Requirement[];
}

/** Here and in a Problem, a missing file is "" and a missing line is 0. */
export interface Case {
  id: string;
  status: "pass" | "fail" | "skip";
  file: string;
  line: number;
  heading: string | null;
  decisions: string[];
  requirements: string[];
  expects_failure: boolean;
  skip_reason: string | null;
  failures: { check: string; line: number; message: string; diff: string | null }[];
}

export interface Problem {
  gate: string;
  level: "error" | "warning";
  file: string;
  line: number;
  message: string;
}

export interface Requirement {
  id: string;
  area: string;
  level: string;
  statement: string;
  milestone: string | null;
  status: string;
  result: "pass" | "fail" | "skip" | "none";
  cases: string[];
}
