"""Attribution methods: each takes strings, and scores a text against every author."""
