// Back steps over the pages of what has since been deleted or merged, where "not found" would read as a failure.
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") history.back();
