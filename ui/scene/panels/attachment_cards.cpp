#include "ui/scene/panels/attachment_cards.h"

#include "core/scenes/attachment_keys.h"
#include "core/scenes/edit_attachments.h"
#include "core/scenes/edit_scene.h"
#include "core/scenes/variants.h"
#include "ui/scene/panels/key_form.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/parts.h"

#include <tuple>

namespace dtlab {

AttachmentCards::AttachmentCards(Theme theme, SceneSession& session)
    : theme_(std::move(theme)), session_(session), column_(makeColumn(this, {}, 8))
{
}

void AttachmentCards::showFor(int body)
{
    // Hundreds of forms would stall the window. The rest are on their other bodies.
    constexpr std::size_t mostCards = 24;
    body_ = body;
    Scene scene = session_.chosenSubject().scene;
    std::vector<Item> items;
    const auto gather = [&](auto& list, bool isJoint) {
        for (std::size_t index = 0; index < list.size(); ++index)
            list[index].forEachObject([&](int end) {
                if (end == body && items.size() < mostCards)
                    items.push_back({isJoint, index});
            });
    };
    gather(scene.joints, true);
    gather(scene.springs, false);

    if (items != items_) { // Otherwise the cards stay, so that typing in one is not disturbed.
        for (KeyForm* form : forms_)
            form->setFields({});
        releaseFocus(this);
        clearLayout(column_);
        forms_.clear();
        items_ = std::move(items);
        for (const Item item : items_)
            addCard(item);
    }
    for (std::size_t i = 0; i < items_.size(); ++i)
        forms_[i]->setFields(items_[i].visitList(
            scene, [&](auto& list) { return attachmentFields(list[items_[i].index], scene); }));
}

void AttachmentCards::add(void (*attach)(Scene&, int))
{
    const std::vector<Item> before = items_;
    const Scene& scene = session_.scene();
    std::ignore =
        session_.editObjects("attached " + std::to_string(scene.joints.size() + scene.springs.size()),
                             [&](SceneSubject& subject) -> Result<void> {
                                 attach(subject.scene, body_);
                                 return {};
                             });
    if (const auto added = std::ranges::mismatch(items_, before).in1; added != items_.end())
        scrollIntoView(forms_[added - items_.begin()]->parentWidget());
}

void AttachmentCards::addCard(Item item)
{
    const std::string source = (item.isJoint ? "joint " : "spring ") + std::to_string(item.index);
    const auto apply = [this, item, source](const Node& keys) {
        return session_.editObjects(source + keys.items.front().key, [&](SceneSubject& subject) {
            return changeRun(subject, session_.chosenRun(), [&](SceneSubject& part) {
                return item.visitList(part.scene, [&](auto& list) {
                    return setAttachmentKeys(part.scene, list[item.index], keys);
                });
            });
        });
    };
    const auto remove = [item](SceneSubject& subject) -> Result<void> {
        item.visitList(subject.scene, [&](auto& list) {
            list.erase(list.begin() + static_cast<std::ptrdiff_t>(item.index));
        });
        forgetMissingInRuns(subject);
        return {};
    };

    QToolButton* bin =
        makeIconButton(theme_, Icon::Bin, item.isJoint ? say("Delete the joint") : say("Delete the spring"));
    connect(bin, &QToolButton::clicked, this,
            [this, remove] { std::ignore = session_.editObjects({}, remove); });
    QFrame* card = makeCard();
    QVBoxLayout* column = makeColumn(card, {7, 4, 7, 8}, 2);
    const QString name = (item.isJoint ? say("Joint %1") : say("Spring %1")).arg(item.index + 1);
    column->addLayout(makeRow({makeLabel(name, theme_.font(13, QFont::DemiBold)), nullptr, bin}, 0));
    column->addWidget(forms_.emplace_back(new KeyForm(theme_, apply)));
    column_->addWidget(card);
}

} // namespace dtlab
