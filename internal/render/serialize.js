/**
 * Writes the document as HTML, the way it is shown: an open shadow root stands in for its host's children, and
 * a slot for what is assigned to it. It stops soon after the limit.
 * @param {number} limit
 * @returns {string}
 */
(limit) => {
  const empty = new Set("area base br col embed hr img input link meta param source track wbr".split(" "));
  const unshown = new Set(["noscript", "template", "iframe", "noembed", "noframes"]);
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const escape = (/** @type {string} */ text, /** @type {RegExp} */ special) => text.replace(special, (c) => entities[c]);
  // A form's fields hide its properties of the same name, so these are read from the prototype.
  const getter = (type, name) => Function.prototype.call.bind(Object.getOwnPropertyDescriptor(type.prototype, name).get);
  const [typeOf, childrenOf] = ["nodeType", "childNodes"].map((name) => getter(Node, name));
  const [nameOf, attributesOf, shadowOf] = ["localName", "attributes", "shadowRoot"].map((name) => getter(Element, name));

  let html = "";
  /** @type {(Node | string)[]} what is still to write, last first */
  const stack = [];
  const push = (/** @type {ArrayLike<Node>} */ nodes) => {
    for (let i = nodes.length - 1; i >= 0; i--) stack.push(nodes[i]);
  };

  function writeElement(/** @type {Element} */ element) {
    if (element instanceof HTMLSlotElement && element.getRootNode() instanceof ShadowRoot) {
      const assigned = element.assignedNodes();
      return push(assigned.length ? assigned : childrenOf(element));
    }
    const name = nameOf(element);
    html += "<" + name;
    for (const attribute of attributesOf(element)) html += ` ${attribute.name}="${escape(attribute.value, /[&"]/g)}"`;
    html += ">";
    if (empty.has(name)) return;
    stack.push(`</${name}>`);
    if (element instanceof HTMLScriptElement || element instanceof HTMLStyleElement) {
      // Neither may end early when read again, nor may a script swallow its end tag.
      const text = element.textContent.replace(/<\/(script|style)/gi, "<\\/$1");
      html += text.includes("<!--") ? text.replace(/<(script)/gi, "\\u003c$1") : text;
    } else if (!unshown.has(name)) {
      push(childrenOf(shadowOf(element) ?? element));
    }
  }

  push(childrenOf(document));
  while (stack.length && html.length <= limit) {
    const next = stack.pop();
    if (typeof next === "string") {
      html += next;
      continue;
    }
    switch (typeOf(next)) {
      case Node.ELEMENT_NODE:
        writeElement(next);
        break;
      case Node.TEXT_NODE:
      case Node.CDATA_SECTION_NODE:
        html += escape(next.data.slice(0, limit + 1), /[&<>]/g);
        break;
      case Node.COMMENT_NODE:
        if (!/^-?>|--!?>/.test(next.data)) html += `<!--${next.data}-->`;
        break;
      case Node.DOCUMENT_TYPE_NODE:
        html += new XMLSerializer().serializeToString(next);
    }
  }
  return html.slice(0, limit + 1);
};
