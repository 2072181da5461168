MARKUP = "<img src=x onerror=alert`1`><script>alert`2`</script>"
