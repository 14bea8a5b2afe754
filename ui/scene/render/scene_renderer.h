#pragma once

#include "ui/scene/render/depth_buffer.h"
#include "ui/scene/render/shadows.h"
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
    void shadeGround(const Camera& camera, const QRect& band);
    void drawFace(const Camera& camera, const Mesh::Face& face, bool hasGround, const QRect& band);
    void fill(const Camera& camera, const std::array<Corner, 3>& corners, const Mesh::Face& face,
              const QRect& band);
    void drawBand(const Camera& camera, bool hasGround, const QRect& band);
    void smoothEdges();

    Theme theme_;
    Mesh mesh_;
    Shadows shadows_;
    QImage backdrop_;
    std::array<double, 9> backdropFor_{};
    QImage image_;
    QRgb* pixels_ = nullptr;  ///< Of `image_`, which several threads must not ask for at once.
    std::vector<float> rows_; ///< Where each vertex is seen; NaN behind the camera.
    DepthBuffer depth_;
};

} // namespace dtlab
