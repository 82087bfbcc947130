// Finds a control by its label, and fills it in or says where to click it.
// It returns {problem} while that cannot be done, and otherwise {x, y} or {}.
(label, fill) => {
  const fold = (text) => (text ?? "").replace(/\s+/g, " ").trim().toLowerCase();
  // A label's own text leaves out that of a field within it.
  const textOf = (node) =>
    node.nodeType === Node.TEXT_NODE ? node.data : node.matches?.("select, textarea") ? "" : node.alt || [...node.childNodes].map(textOf).join("");
  const namesOf = (e) =>
    [
      e.ariaLabel, e.placeholder, e.title, textOf(e), e.matches("[type=submit], [type=button]") ? e.value : "",
      ...[...(e.labels ?? []), ...(e.getAttribute("aria-labelledby")?.split(" ").map((id) => document.getElementById(id)) ?? [])].map((l) => l && textOf(l)),
    ].map(fold).filter(Boolean);

  const fields = "input:not([type=submit], [type=button]), textarea, select";
  const selector = fill ? fields : "button, a[href], summary, input, [role=button], [role=tab], [role=checkbox], [role=menuitem]";
  // The page's own controls come before those of the frame around it, and a form's button before a tab of the same name.
  const rank = (e) => (e.closest("main") ? 0 : 2) + (e.form && e.type === "submit" ? 0 : 1);
  const controls = [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).sort((a, b) => rank(a) - rank(b));
  const named = (matches) => controls.find((e) => namesOf(e).some(matches));
  const control = named((name) => name === fold(label)) ?? named((name) => name.includes(fold(label)));
  if (!control) return { problem: `there is none, only ${JSON.stringify(controls.slice(0, 12).map((e) => namesOf(e)[0] ?? ""))}` };
  if (control.matches(":disabled") || (fill && control.readOnly)) return { problem: "it is disabled" };

  control.scrollIntoView({ block: "center", behavior: "instant" });
  if (fill && !control.matches("[type=checkbox], [type=radio]")) {
    const option = [...(control.options ?? [])].find((o) => [fold(o.text), fold(o.value)].includes(fold(fill)));
    if (control.options && !option) return { problem: `it has no option ${JSON.stringify(fill)}` };
    control.focus();
    // React notices only a value that is set past its own setter.
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(control), "value").set.call(control, option?.value ?? fill);
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    return {};
  }
  if (fill && control.checked === (fill !== "false")) return {};
  const box = control.getClientRects()[0];
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const hit = document.elementFromPoint(x, y);
  return [control, ...(control.labels ?? [])].some((e) => e.contains(hit)) ? { x, y } : { problem: "something covers it" };
}
