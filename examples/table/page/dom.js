// A page is drawn from its state as a tree of Parts. Each drawing updates the elements of
// the last in place, so that focus, scroll and open details outlive any news.

/**
 * @typedef {{ tag: string, props: Record<string, any>, children: Child[] }} Part
 * @typedef {Part | string | false | null | undefined} Child
 */

/**
 * Describes an element. Strings become text nodes, so no name is ever read as HTML.
 * Its key, or else its id or its place, says which element of the last drawing it is.
 * The properties under "initial" are set once, and are then the person's. One that "follows"
 * stays scrolled to its end until they scroll away, and one that is "focused" takes the focus as it appears.
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {...(Child | Child[])} children
 * @returns {Part}
 */
export function h(tag, props, ...children) {
  return { tag, props, children: children.flat() };
}

const SVG = ["svg", "g", "line", "text", "polyline", "circle"];
const PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, { key: string, props: Record<string, any> }>} */
const drawn = new WeakMap();

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function patch(parent, children) {
  const wanted = new Map(children.flatMap((child, place) => {
    if (!child) return [];
    const key = typeof child === "string" ? `${place}` : `${child.tag} ${child.props.key ?? child.props.id ?? `@${place}`}`;
    return [/** @type {const} */ ([key, child])];
  }));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, key, child);
  }
}

/** @param {Part | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  const element = SVG.includes(child.tag) ? document.createElementNS("http://www.w3.org/2000/svg", child.tag) : document.createElement(child.tag);
  return Object.assign(element, child.props.initial);
}

/**
 * @param {any} node
 * @param {string} key
 * @param {Part | string} child
 */
function update(node, key, child) {
  if (typeof child === "string") {
    drawn.set(node, { key, props: {} });
    if (node.data !== child) node.data = child;
    return;
  }
  const last = drawn.get(node);
  const before = last?.props ?? {};
  drawn.set(node, { key, props: child.props });
  const atEnd = child.props.follows && node.scrollHeight - node.scrollTop - node.clientHeight < 4;
  patch(node, child.children);
  for (const name of Object.keys({ ...before, ...child.props })) {
    const value = child.props[name];
    if (["key", "initial", "follows", "focused"].includes(name)) continue;
    if (name.startsWith("on") || PROPERTIES.includes(name)) {
      if (node[name] !== value || !last) node[name] = value; // a bar that has never been set is drawn as loading
    } else if (value === false || value === undefined) {
      node.removeAttribute(name);
    } else if (value !== before[name]) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  if (atEnd) queueMicrotask(() => (node.scrollTop = node.scrollHeight)); // once the whole page is drawn
  if (child.props.focused && !last && !isTyping()) node.focus({ preventScroll: true });
}

export function isTyping() {
  return Boolean(document.activeElement?.matches("input, textarea, select"));
}

/** @type {() => Child[]} */
let page = () => [];

/** @param {() => Child[]} draw Describes the whole page. */
export function mount(draw) {
  page = draw;
  redraw();
}

export function redraw() {
  patch(/** @type {Element} */ (document.getElementById("page")), page());
}
