#pragma once

#include "ui/picture/shadows.h"
#include "ui/style/theme.h"

#include <QImage>

namespace dtlab {

/// Draws a world with a depth buffer of its own. OpenGL does not exist without a display, and
/// without a graphics card it is slower than this; this way the window, exports and tests all see the same.
class SceneRenderer {
public:
    enum class Quality { Moving, Still };

    struct Hit {
        int object = 0;
        double depth = 0;
    };

    explicit SceneRenderer(Theme theme) : theme_(std::move(theme)) {}

    /// `view` must be framed().
    QImage render(const World& world, const Scene& scene, const View& view, QSize size, Quality quality);
    /// What was drawn at this share of the last image's width and height.
    std::optional<Hit> hitAt(QPointF share) const;

private:
    /// In camera space, then: the light from the sky, the light from the sun, and the place in the shadow
    /// map.
    using Corner = Eigen::Array<float, 8, 1>;

    void paintBackdrop(const Camera& camera, const View& view, bool hasGround);
    void shadeGround(const Camera& camera);
    void drawFace(const Camera& camera, const Mesh::Face& face, bool hasGround);
    void fill(const Camera& camera, const std::array<Corner, 3>& corners, const Mesh::Face& face);
    void smoothEdges();

    Theme theme_;
    Mesh mesh_;
    Shadows shadows_;
    QImage backdrop_;
    std::array<double, 9> backdropFor_{};
    QImage image_;
    std::vector<float> nearness_; ///< One over the depth; 0 where nothing is drawn.
    std::vector<int> objects_;
};

} // namespace dtlab
