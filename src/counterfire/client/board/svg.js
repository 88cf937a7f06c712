// Making the board's elements. Text goes in as text nodes, so nothing that a user wrote can become markup.

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Make a part of the board work as a button, for the keyboard too. The whole board is one stop for Tab.
 * @param {SVGElement} element
 * @param {string} label its name, which is also its tooltip
 * @param {(byKey: boolean) => void} act
 */
export function asButton(element, label, act) {
  element.setAttribute("role", "button");
  element.setAttribute("tabindex", "-1");
  element.append(svg("title", {}, label));
  element.onclick = () => act(false);
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act(true);
  };
}

/** @type {(element: SVGElement, tell: (over: boolean) => void) => void} */
export function whilePointedAt(element, tell) {
  element.onpointerenter = element.onfocus = () => tell(true);
  element.onpointerleave = element.onblur = () => tell(false);
}

/** @type {(path: SVGPathElement, point: import("../server/scene-types.js").Point) => boolean} */
export function encloses(path, [x, y]) {
  // Older browsers take no DOMPoint here.
  const point = path.ownerSVGElement?.createSVGPoint();
  return Boolean(point && path.isPointInFill(Object.assign(point, { x, y })));
}

/**
 * Move an element's picture by an animation that stands still, which has nothing painted or sorted into layers again.
 * @type {(element: Element, transform: string, begun?: Animation | null) => Animation}
 */
export function slide(element, transform, begun) {
  const frames = [{ transform }, { transform }];
  const animation = begun ?? element.animate(frames, { duration: 1000, iterations: Infinity });
  if (animation.effect instanceof KeyframeEffect) animation.effect.setKeyframes(frames);
  return animation;
}
