from playwright.sync_api import expect


def test_the_form_outlasts_a_change_of_language_and_back_after_saving(phone):
    page = phone.open("baloot", hands=[{"points": {"a": 120}}]).page
    page.goto(f"/m/{phone.match_id}/setup")
    page.fill("[name='player.1']", "سعد")
    page.fill("[name='typed.target']", "100")
    phone.tap("language")
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    expect(page.locator("[name='player.1']")).to_have_value("سعد")
    # The lower target would end the match, so the form's answer is a page of its own.
    phone.tap("save", "sure").sees(120, 0)
    page.go_back()
    expect(page.locator("[name='player.1']")).to_have_value("سعد")
    expect(page.locator("[name='rule.target']:checked")).to_have_value("100")
    phone.tap("label:has([name='rule.target'][value='152'])", "save", "sure").ready()
    expect(page.locator("#board")).to_contain_text("152")
