"""A page that stays open, as in a second tab or after Back, and sends its forms as a browser would."""

from lxml import html


class Tab:
    def __init__(self, device, page):
        self.device, self.page = device, device.get(page) if isinstance(page, str) else page
        self.tree = html.fromstring(self.page.text)

    @property
    def text(self):
        return " ".join(self.tree.text_content().split())

    @property
    def alert(self):
        return " ".join(self.tree.xpath("//*[@class='refusal']//text()"))

    def value(self, name):
        return next(form.fields[name] for form in self.tree.forms if name in form.fields)

    def link(self, label):
        return self.tree.xpath("//a[contains(., $label)]/@href", label=label)[0]

    def press(self, label, nth=0, /, **typed):
        button = self.tree.xpath("//form//button[contains(., $label)]", label=label)[nth]
        form = next(button.iterancestors("form"))
        pressed = {button.get("name"): button.get("value")} if button.get("name") else {}
        address = button.get("formaction") or form.action
        return Tab(self.device, self.device.post(address, data=dict(form.form_values()) | pressed | typed))
