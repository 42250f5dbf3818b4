// What the course adds to JupyterLite: a way home, room on a phone, and corrected lessons.
// It is written by hand in the form that JupyterLab loads, so it needs no bundler.
(() => {
  const here = new URL(".", document.currentScript.src);
  const root = new URL("../..", here);
  const STAMP = "react_kit_edition"; // These two are as in updating.py.
  const OLD_VERSIONS = "old-versions";
  const CHANGED_BY_A_REBUILD = [
    "jupyter-lite.json",
    "static/pyodide/pyodide-lock.json",
    document.currentScript.src,
  ];
  let sharedModules;

  // JupyterLab adds to the history as it starts, and again when Back returns to such an entry.
  history.pushState = history.replaceState;

  // This also renews the browser's cache, from which JupyterLite and Pyodide then read.
  const fresh = async (url) => {
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return response.text();
  };

  const listing = async (contents, folder) =>
    (await contents.get(folder, { content: true })).content;

  const loadUpdating = async () => {
    const { loadPyodide } = await import(new URL("static/pyodide/pyodide.mjs", root));
    const python = await loadPyodide();
    for (const name of ["updating.py", "first_stamps.json"]) {
      python.FS.writeFile(name, await fresh(new URL(name, here)));
    }
    return python.pyimport("updating");
  };

  // A learner's saved copy hides the site's. Python is started only if one is out of date.
  const updateLessons = async (contents) => {
    const published = JSON.parse(await fresh(new URL("api/contents/all.json", root))).content;
    const modules = published.map((each) => each.name).filter((name) => name.endsWith(".py"));
    const code = [...CHANGED_BY_A_REBUILD, ...modules.map((name) => `files/${name}`)];
    await Promise.allSettled(code.map((path) => fresh(new URL(path, root))));
    const shown = await listing(contents, "");
    const opening = new URLSearchParams(location.search).get("path");
    let updating;
    for (const { name, last_modified } of published.filter((each) => each.type === "notebook")) {
      const saved = shown.some((each) => each.name === name && each.last_modified !== last_modified);
      if (!saved && name !== opening) continue;
      const lesson = await fresh(new URL(`files/${encodeURIComponent(name)}`, root));
      if (!saved) continue;
      try {
        const theirs = (await contents.get(name, { content: true })).content;
        if (theirs.metadata?.[STAMP]?.cells === JSON.parse(lesson).metadata[STAMP].cells) continue;
        updating ??= await loadUpdating();
        const keptAt = updating.old_version_path(name, await oldVersions(contents));
        const updated = updating.update(name, JSON.stringify(theirs), lesson, keptAt);
        const save = (path, content) =>
          contents.save(path, { type: "notebook", format: "json", content });
        await save(keptAt, theirs);
        await save(name, JSON.parse(updated));
      } catch (error) {
        console.warn(`Left ${name} as it is.`, error);
      }
    }
  };

  const oldVersions = async (contents) => {
    if (!(await listing(contents, "")).some((each) => each.name === OLD_VERSIONS)) {
      await contents.rename((await contents.newUntitled({ type: "directory" })).path, OLD_VERSIONS);
    }
    return (await listing(contents, OLD_VERSIONS)).map((each) => each.name);
  };

  const addLinkHome = async (app) => {
    const { Widget } = (await Object.values(sharedModules["@lumino/widgets"])[0].get())();
    const node = document.createElement("a");
    Object.assign(node, { href: new URL("index.html", root), textContent: "← Lessons" });
    node.style.cssText = `display: flex; align-items: center; min-width: 88px; padding-left: 10px;
      font: 600 13px var(--jp-ui-font-family); color: var(--jp-content-link-color)`;
    node.onclick = async (event) => {
      event.preventDefault(); // Until the last keystrokes are saved.
      const unsaved = [...app.shell.widgets("main")].filter((each) => each.context?.model.dirty);
      await Promise.allSettled(unsaved.map((each) => each.context.save()));
      location.assign(node.href);
    };
    const link = Object.assign(new Widget({ node }), { id: "react-kit-home" });
    app.shell.add(link, "top", { rank: 0 });
  };

  const makeRoomOnASmallScreen = ({ shell }) => {
    if (innerWidth >= 1100) return;
    for (const side of screen.width < 600 ? ["left", "right"] : []) {
      if (shell.isSideTabBarVisible(side)) shell.toggleSideTabBarVisibility(side);
    }
    // Opening a lesson opens the file browser too. Keep that shut until the learner takes over.
    const shut = () => shell.leftCollapsed || shell.collapseLeft();
    shut();
    shell.layoutModified.connect(shut);
    for (const event of ["pointerdown", "keydown"]) {
      addEventListener(event, () => shell.layoutModified.disconnect(shut), true);
    }
  };

  const plugin = {
    id: "react-kit:site",
    autoStart: true,
    // JupyterLab opens no notebook until this has finished.
    async activate(app) {
      app.restored.then(() => makeRoomOnASmallScreen(app));
      await addLinkHome(app);
      await updateLessons(app.serviceManager.contents).catch(console.warn);
    },
  };
  (window._JUPYTERLAB ??= {})["react-kit"] = {
    init: (modules) => (sharedModules = modules),
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
