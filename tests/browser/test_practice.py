from playwright.sync_api import expect


def test_typed_and_dragged_answers_are_checked_and_the_derivation_follows(tab):
    tab.open("practice").type_text("lambda1", "-1").drag_handle("v1", 2, 1)
    expect(tab.summary).to_contain_text("A sends your vector to (1, 5), which is off its line.")
    tab.drag_handle("v1", -2, 2).type_text("lambda2", "4/2").type_text("v2", "1 2 3")
    expect(tab.error).to_contain_text("is not a vector of 2 numbers")
    expect(tab.page.get_by_text("roots of the characteristic polynomial")).to_have_count(0)
    tab.type_text("v2", "(0.45, 0.89)")
    expect(tab.summary).to_have_text("Every answer is right. Solved so far: 1 of 6.")
    expect(tab.page.get_by_text("roots of the characteristic polynomial")).to_be_visible()
    expect(tab.page.locator(".katex-error")).to_have_count(0)
    results = tab.download_numbers()
    assert (results["solved"], results["exercises"][0]["answers"]["v1"]) == (1, "(-2, 2)")
    tab.view.get_by_role("link", name="Open it in its lesson").click()
    expect(tab.summary).to_contain_text("Two lines stay put: one stretches ×2, one flips.")


def test_a_field_shows_only_the_answer_to_the_current_exercise(tab):
    tab.open("practice", topic="eigen").type_text("lambda1", "2")
    field = tab.view.locator("textarea[name=lambda1]")
    tab.view.locator("textarea[name=lambda2]").fill("-1")
    tab.click("Next exercise")
    expect(field).to_have_value("")
    tab.click("1")
    expect(field).to_have_value("2")
    expect(tab.view.locator("textarea[name=lambda2]")).to_have_value("-1")


def test_the_link_for_a_class_gives_the_same_set_without_the_teachers_answers(new_tab):
    teacher = new_tab(permissions=["clipboard-read", "clipboard-write"]).open("practice")
    teacher.view.get_by_text("Choose or share a set").click()
    teacher.type_text("seed", "42").type_text("lambda1", "7").click("Show the solution")
    expect(teacher.click("Copy link for a class").view.get_by_role("status")).not_to_be_empty()
    student = new_tab()
    student.page.goto(teacher.page.evaluate("navigator.clipboard.readText()"))
    assert student.params == {"seed": "42"}
    sets = [[exercise["given"] for exercise in tab.download_numbers()["exercises"]] for tab in (teacher, student)]
    assert sets[0] == sets[1]
    assert b"Answer key for practice set 42" in teacher.download_file("Download key")


def test_a_3x3_exercise_shows_its_working_and_opens_in_the_eigen_lesson(tab):
    tab.open("practice", topic="eigen-3x3", n="4").click("Show the solution")
    expect(tab.page.get_by_text("so A is not diagonalisable")).to_be_attached()
    expect(tab.page.locator(".katex-error")).to_have_count(0)
    tab.view.get_by_role("link", name="Open it in its lesson").click()
    tab.page.wait_for_url("**/eigen?**")
