// Elements are built from text nodes and attributes alone, so no name can become markup.

/** @type {WeakMap<Node, Record<string, unknown>>} */
const propertiesOf = new WeakMap();

/**
 * Handlers, `value`, `checked` and `plot` become properties, and `style` holds CSS properties.
 * @param {string} selector A tag and its classes, as in "td.number".
 * @param {Record<string, unknown>} [attributes]
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const element = ["svg", "polyline", "circle"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  append(element, children);
  /** @type {Record<string, unknown>} */
  const properties = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name !== "checked" && (value === false || value === null || value === undefined)) continue;
    if (
      name.startsWith("on") ||
      ["plot", "checked"].includes(name) ||
      (name === "value" && tag !== "option")
    ) {
      properties[name] = value;
    } else if (name === "style") {
      for (const [key, text] of Object.entries(value ?? {}))
        element.style.setProperty(key, `${text}`);
    } else {
      element.setAttribute(name, value === true ? "" : `${value}`);
    }
  }
  propertiesOf.set(element, properties);
  Object.assign(element, properties);
  return element;
}

/** @param {Element} element @param {Child} child */
function append(element, child) {
  if (Array.isArray(child)) {
    for (const each of child) append(element, each);
  } else if (child !== false && child !== null && child !== undefined) {
    element.append(child instanceof Node ? child : `${child}`);
  }
}

/**
 * Makes `shown` like `wanted` in place, which keeps focus, scrolling, selections and charts.
 * @param {ChildNode} shown @param {ChildNode} wanted
 */
export function morph(shown, wanted) {
  if (shown.nodeName !== wanted.nodeName) {
    shown.replaceWith(wanted);
  } else if (!(shown instanceof HTMLElement || shown instanceof SVGElement)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
  } else {
    copyAttributes(shown, /** @type {HTMLElement} */ (wanted));
    const properties = propertiesOf.get(wanted) ?? {};
    if (!("plot" in properties)) morphChildren(shown, wanted);
    const dropped = Object.keys(propertiesOf.get(shown) ?? {}).filter(
      (key) => !(key in properties),
    );
    // Setting a value, even to what it is, would close an open list or move the caret.
    const changed = Object.entries(properties).filter(
      ([key, value]) => Reflect.get(shown, key) !== value,
    );
    Object.assign(shown, Object.fromEntries([...dropped.map((key) => [key, null]), ...changed]));
    propertiesOf.set(shown, properties);
  }
}

/** @param {Node} shown @param {Node} wanted */
function morphChildren(shown, wanted) {
  const before = [...shown.childNodes];
  const after = [...wanted.childNodes];
  after.forEach((child, i) => (before[i] ? morph(before[i], child) : shown.appendChild(child)));
  for (const child of before.slice(after.length)) child.remove();
}

/** @param {HTMLElement | SVGElement} shown @param {HTMLElement} wanted */
function copyAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === shown.getAttribute(name)) continue;
    if (name === "style") {
      shown.style.cssText = wanted.style.cssText;
    } else if (value === null) {
      shown.removeAttribute(name);
    } else {
      shown.setAttribute(name, value);
    }
  }
}

/** @param {Event} event */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value;
}

/**
 * A form that hands its one field to `take`.
 * @param {Record<string, unknown>} field @param {string} action @param {(value: string) => void} take
 */
export function askFor(field, action, take) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    take(`${new FormData(/** @type {HTMLFormElement} */ (event.target)).get("field")}`.trim());
  };
  const input = h("input", { name: "field", required: true, ...field });
  return h("form.row", { onsubmit }, input, h("button", {}, action));
}

/** The newer way, navigator.clipboard, is missing where a team's page has no TLS. @param {string} text */
export function copyText(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("the browser does not allow it");
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  /** @type {HTMLElement} */ (h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
