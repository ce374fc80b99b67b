// The address says who you are and where, so a reload or a copied link never opens another member's hand.
{
  const fetchAsFirstMember = window.fetch;
  window.fetch = (url, options) => {
    if (url !== "/api/pages") return fetchAsFirstMember(url, options);
    const asked = new URLSearchParams(location.search);
    const body = JSON.stringify({ viewer_id: asked.get("as"), target_id: asked.get("in") });
    return fetchAsFirstMember(url, { ...options, body });
  };

  const update = updatePickers;
  updatePickers = (snapshot) => {
    update(snapshot);
    const search = `?as=${snapshot.viewerId}&in=${snapshot.channelId}`;
    if (search !== location.search) window.history.replaceState(null, "", search + location.hash);
  };
}
