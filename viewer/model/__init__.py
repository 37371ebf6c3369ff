"""The viewer's state and behaviour, without Qt. It runs on the thread of its `Loop`, and any call
that may wait for the engine goes through a `Worker`.

    To call the engine                       `worker.submit`
    To replace a job that is still waiting   `worker.submit_latest`
    To act between two jobs, as undo does    `worker.call_in_order`
    To act after edits, but not after jumps  `worker.call_after_short_jobs`
    To tell the user something from a job    `messages.post_notice`, or `post_warning`
    To handle the engine's warnings          `collecting_warnings`, or the worker's `on_warning`

During play, `document.pattern` may be from `Timeline.peek`. Only a job may read its cells, and
`state.whole` is a cheap stand-in.

Changes are announced by psygnal's signals, on the loop's thread only. A signal holds a method or a
`Throttle` weakly, so its owner must keep it. Widgets keep no part of a tab, and hear of the current
one through `tabs.follow`. Connect one of Qt's own methods with `check_nargs=False`, as it has no
signature to check.
"""
