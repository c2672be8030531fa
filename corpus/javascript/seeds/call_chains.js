z.object({ id: z.string() }).strict().optional().nullable().describe("an id");
$(".row").addClass("on").css({ top: 0 }).fadeIn(200).delay(1000).fadeOut(200);
Object.keys(table).filter(Boolean).sort()[0].trim().split("-")[1].toUpperCase();
this.a().b().c().d();
cy.get("a")

  .click()

  .should("exist");
wrap(a)(b).c(d)(e).f`g`.h();
data["rows"][0].cells[name]().first().second((x) => x).third(function () {});
new Builder(a).add(1).add([2]).add({ c: 3 }).add(`d`).add(/e/).add(-f).build();
(await fetch(url)).json().then((x) => x.body).then(show).catch(() => null);
(cached || load()).filter((x) => x).map((x) => x.id).forEach((x) => use(x));
[a, b].map((x) => x * 2).filter((x) => x > 1).length++;
if (!text.trim().toLowerCase().split(" ").some((word) => banned.has(word))) ok();
import("./a.js").then((m) => m.default).then((f) => f()).finally(done);
