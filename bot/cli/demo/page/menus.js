// A closed menu shows what its message says. SimCord would show the last choice made at that place in the message.
{
  const STRING_MENU = 3, LAST_MENU = 8;
  const menusIn = (part) => {
    if (!part || typeof part !== "object") return [];
    const isMenu = part.control_key && part.type >= STRING_MENU && part.type <= LAST_MENU;
    return isMenu ? [part] : Object.values(part).flatMap(menusIn);
  };

  /** Whether any menu was showing something else. */
  const showSavedChoices = (snapshot) => {
    let changed = false;
    for (const { control_key: key, type, options } of menusIn(snapshot.messages)) {
      if (key === state.dropdown?.key) continue;
      const named = snapshot.candidates?.[key]?.selected ?? [];
      const saved = type === STRING_MENU
        ? options.filter((option) => option.default).map((option) => option.value)
        : named.map((entry) => String(entry.id));
      if (JSON.stringify(saved) === JSON.stringify(selections.values(key))) continue;
      changed = true;
      if (type === STRING_MENU) selections.renderOptions().onReconcileDraft(key, saved);
      else selections.reconcileCandidateSelection(key, named, saved, snapshot.publishedRevision);
    }
    return changed;
  };
  const install = installSnapshot;
  installSnapshot = (snapshot, force) => install(snapshot, showSavedChoices(snapshot) || force);

  // A menu of roles or members fetches its list as it opens, and SimCord refuses a choice until that is done.
  const renderOptions = surfaces.options;
  surfaces.options = (...message) => ({
    ...renderOptions(...message),
    onCommit: (key) => whenIdle(() => commitDropdown(key)),
  });
}
