import "./a.css" with { type: "css" };
import b from "./b.js" with {};
import {} from "./c.json" with { "type": 'json' };
import d, * as e from "./d.json" with { type: "json", "x-mode": "lazy", };
import { default as translations } from "../locales/en/messages.json" with { type: "json" };
import("./f.js",);
import("./g.json", { assert: { type: "json" } },);
