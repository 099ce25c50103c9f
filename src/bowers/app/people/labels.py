"""What to call a device, so that its owner knows it in a list."""

# The first that is found. Each browser also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox", "FxiOS": "Firefox"}
_BROWSERS |= {"; wv)": "An app", "FBAN": "An app", "CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Windows": "Windows"}
_SYSTEMS |= {"Macintosh": "Mac", "CrOS": "Chromebook", "Linux": "Linux"}


def label_of(user_agent: str) -> str:
    browser, system = (
        next((name for sign, name in known.items() if sign in user_agent), None)
        for known in (_BROWSERS, _SYSTEMS)
    )
    return f"{browser or 'An app'} on {system}" if system else browser or "A program"
