// No press is lost: not to a network blip, and not to a request that happens to be under way.
const whenIdle = (act) => (state.pendingAction ? setTimeout(whenIdle, 20, act) : act());
{
  const banner = Object.assign(document.createElement("p"), {
    id: "reconnecting", role: "status", textContent: "Reconnecting…", hidden: true,
  });
  ui.toolbar.after(banner);

  // SimCord gives up for good on a request that fails. The server acts once on a press that comes twice.
  const fetchOnce = window.fetch;
  window.fetch = async (url, options) => {
    for (;;) {
      try {
        const response = await fetchOnce(url, options);
        await response.clone().arrayBuffer();
        banner.hidden = true;
        if (url === "/api/state" && response.status === 410) location.reload(); // The page slept too long.
        return response;
      } catch (error) {
        if (options?.signal?.aborted || options?.keepalive) throw error;
        banner.hidden = false;
        await new Promise((wake) => setTimeout(wake, 500));
      }
    }
  };

  // SimCord drops a press that comes while it fetches suggestions or reports a new window size.
  const unasked = new Set(["autocomplete_command", "browse_candidates", "configure_presentation"]);
  const dispatchNow = dispatch;
  dispatch = (...action) => {
    if (unasked.has(state.pendingAction?.kind)) setTimeout(dispatch, 20, ...action);
    else dispatchNow(...action);
  };
}
