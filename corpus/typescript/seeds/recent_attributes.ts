import type { A } from "a" with { "resolution-mode": "require" };
import b, { type C } from "b" with { type: "json", };
import "d" with {};
import { "odd name" as odd } from "e";
type F = import("f", { with: { "resolution-mode": "import" } }).F;
type G = typeof import("g", { with: { "resolution-mode": "require" } });
const h = await import("h", { with: { type: "json" } });
